package dev.icebergudf.bench;

import com.google.common.math.Quantiles;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The requests that queries make, and the time to list a large namespace from a slow catalog. Each
 * cold measurement has a namespace that the engine has not seen.
 */
record RequestBenchmark(Rig rig, Engine engine) {
  private static final int LISTED = 1000;
  private static final int LISTINGS = 5;
  private static final Duration LATENCY = Duration.ofMillis(20);

  void run() throws IOException {
    System.err.println(engine.dialect().title() + ": requests");
    countRequests();
    timeListing();
  }

  private void countRequests() throws IOException {
    // The first call of all also asks for the catalog's configuration.
    engine.query(hundredCalls("first"));
    String query = hundredCalls("cold");
    MarkdownTable table =
        new MarkdownTable(
            engine.dialect().title() + ": requests", "100 calls of 10 functions", "Requests");
    table.add(List.of("Cold", rig.proxy.requestsDuring(() -> engine.query(query))));
    table.add(List.of("Warm", rig.proxy.requestsDuring(() -> engine.query(query))));
  }

  private String hundredCalls(String namespace) throws IOException {
    Dialect dialect = engine.dialect();
    List<BenchFunction> functions = PlanningWorkloads.functions(namespace, 10);
    rig.publish(functions);
    return PlanningWorkloads.select(
        dialect, 100, i -> functions.get(i % functions.size()).call(Form.OURS, dialect, "x", "1"));
  }

  private void timeListing() throws IOException {
    rig.proxy.setLatency(LATENCY);
    rig.publish(PlanningWorkloads.functions("warm_up", LISTED));
    list("warm_up");
    List<Double> millis = new ArrayList<>();
    long requests = 0;
    for (int round = 0; round < LISTINGS; round++) {
      String namespace = "listed_" + round;
      rig.publish(PlanningWorkloads.functions(namespace, LISTED));
      requests += rig.proxy.requestsDuring(() -> millis.add(list(namespace)));
    }
    rig.proxy.setLatency(Duration.ZERO);

    MarkdownTable table =
        new MarkdownTable(
            engine.dialect().title() + ": SHOW FUNCTIONS, cold",
            "Functions",
            "Latency in ms",
            "Time in ms",
            "Requests",
            "Rounds");
    table.add(
        List.of(
            (long) LISTED,
            LATENCY.toMillis(),
            Quantiles.median().compute(millis),
            requests / LISTINGS,
            LISTINGS));
  }

  /** Returns the milliseconds that it took. */
  private double list(String namespace) {
    String sql =
        switch (engine.dialect()) {
          case TRINO -> "SHOW FUNCTIONS FROM udf." + namespace;
          case SPARK -> "SHOW USER FUNCTIONS IN lake." + namespace;
        };
    long start = System.nanoTime();
    int listed = engine.query(sql).rows().size();
    if (listed != LISTED) {
      throw new IllegalStateException(sql + " listed " + listed);
    }
    return (System.nanoTime() - start) / 1e6;
  }
}
