package dev.icebergudf.bench;

import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.EngineKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark command. Results go to standard output as Markdown, and progress to the error. */
@Command(
    name = "benchmark",
    description =
        "Compare our functions with the SQL written out, and with the engines' own functions.")
public final class Benchmarks implements Callable<Integer> {
  enum Part {
    QUERIES,
    PLANNING,
    REQUESTS,
    HEAP,
    BYSTANDER,
    SERVER
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  @SuppressWarnings("UnusedVariable") // Only picocli reads it.
  private boolean help;

  @Option(
      names = "--engine",
      paramLabel = "trino|spark",
      split = ",",
      description = "Default: both.")
  private Set<EngineKind> engines = EnumSet.allOf(EngineKind.class);

  @Option(
      names = "--part",
      paramLabel = "PART",
      split = ",",
      description = "queries, planning, requests, heap, bystander or server. Default: all.")
  private Set<Part> parts = EnumSet.allOf(Part.class);

  @Option(names = "--scale", description = "The TPC-H scale factor. Default: ${DEFAULT-VALUE}.")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--seconds",
      description =
          "The least time to warm up, and then to measure, each comparison. Default: ${DEFAULT-VALUE}.")
  private int seconds = 8;

  @Option(
      names = "--heap-queries",
      paramLabel = "COUNT",
      description = "Distinct queries in the heap part. Default: ${DEFAULT-VALUE}.")
  private int heapQueries = 5000;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    System.out.printf(
        "TPC-H scale factor %s; %s cores, %s %s. A time is a median, with the quartiles in brackets.%n%n",
        scale,
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"));
    if (!parts.equals(Set.of(Part.SERVER))) {
      try (Rig rig = new Rig(scale)) {
        if (includesAny(Part.QUERIES, Part.BYSTANDER)) {
          rig.generateTables();
        }
        for (EngineKind engine : engines) {
          run(rig, engine);
        }
      }
    }
    if (parts.contains(Part.SERVER)) {
      // It comes last, since it ends the process.
      System.out.println("### The function server\n");
      ServerBenchmark.main(new String[0]);
    }
    return 0;
  }

  private void run(Rig rig, EngineKind kind) throws IOException {
    Duration time = Duration.ofSeconds(seconds);
    if (includesAny(Part.QUERIES, Part.PLANNING, Part.REQUESTS, Part.HEAP)) {
      try (Engine engine = rig.start(kind)) {
        // The heap part comes first, as it also warms the engine's planner for the others.
        if (parts.contains(Part.HEAP)) {
          new HeapBenchmark(rig, engine, heapQueries).run();
        }
        if (parts.contains(Part.PLANNING)) {
          new PlanningBenchmark(rig, engine, time).run();
        }
        if (parts.contains(Part.QUERIES)) {
          new QueryBenchmark(rig, engine, time).run();
        }
        if (parts.contains(Part.REQUESTS)) {
          new RequestBenchmark(rig, engine).run();
        }
      }
    }
    if (parts.contains(Part.BYSTANDER)) {
      new BystanderBenchmark(rig, kind, time).run();
    }
  }

  private boolean includesAny(Part... some) {
    return !Collections.disjoint(parts, Set.of(some));
  }
}
