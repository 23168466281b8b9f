package dev.icebergudf.bench;

import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.result.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The times of one statement in one engine, over many runs, in milliseconds. */
final class Samples {
  /** What to time. */
  enum Span {
    /** From sending the statement to having its last row. */
    RUN,
    /** The engine's own count of analysis and planning. */
    PLANNING
  }

  private final Engine engine;
  private final String sql;
  private final Span span;
  private final List<Double> millis = new ArrayList<>();
  private final List<Double> cpuMillis = new ArrayList<>();

  Samples(Engine engine, String sql, Span span) {
    this.engine = engine;
    this.sql = sql;
    this.span = span;
  }

  /** Runs the statement once more. */
  void take() {
    Duration cpuBefore = cpuTime();
    long start = System.nanoTime();
    Result.Rows result = engine.query(sql);
    long nanos = span == Span.RUN ? System.nanoTime() - start : result.planning().toNanos();
    millis.add(nanos / 1e6);
    cpuMillis.add(cpuTime().minus(cpuBefore).toNanos() / 1e6);
  }

  void clear() {
    millis.clear();
    cpuMillis.clear();
  }

  int rounds() {
    return millis.size();
  }

  double total() {
    return Stats.of(millis).sum();
  }

  double median() {
    return Quantiles.median().compute(millis);
  }

  /** A mean, since the system counts CPU time in ticks of about 10 ms. */
  double meanCpu() {
    return Stats.meanOf(cpuMillis);
  }

  Ratio over(Samples base) {
    return Ratio.ofRounds(millis, base.millis);
  }

  /** That of the whole process, so it counts planning, compiling and garbage collection too. */
  private Duration cpuTime() {
    return ProcessHandle.of(engine.pid())
        .flatMap(process -> process.info().totalCpuDuration())
        .orElseThrow();
  }
}
