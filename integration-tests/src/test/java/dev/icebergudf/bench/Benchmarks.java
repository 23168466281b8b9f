package dev.icebergudf.bench;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The benchmark command. Results go to standard output as Markdown, and progress to the error. */
@Command(
    name = "benchmark",
    description =
        "Compare our functions with the SQL written out, and with the engines' own functions.")
public final class Benchmarks implements Callable<Integer> {
  enum Part {
    QUERIES,
    ARGUMENTS,
    WIDE,
    REPEATS,
    SHAPES,
    PLANNING,
    REQUESTS,
    HEAP,
    BYSTANDER,
    WATCH,
    TRANSLATE,
    EXAMPLES,
    SITE,
    SERVER;

    List<Workload> workloads(Dialect engine, Visits visits) {
      return switch (this) {
        case QUERIES -> new TpchWorkloads(engine).all();
        case ARGUMENTS -> new ArgumentWorkloads(engine).all();
        case WIDE -> new WideWorkloads(engine, visits).all();
        case REPEATS -> new RepeatWorkloads(engine, visits).all();
        case SHAPES -> new RepeatWorkloads(engine, visits).shapes();
        case PLANNING -> new PlanningWorkloads(engine).all();
        case REQUESTS, HEAP, BYSTANDER, WATCH, TRANSLATE, EXAMPLES, SITE, SERVER -> List.of();
      };
    }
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
  private Set<Dialect> engines = EnumSet.allOf(Dialect.class);

  @Option(
      names = "--part",
      paramLabel = "PART",
      split = ",",
      description =
          "queries, arguments, wide, repeats, shapes, planning, requests, heap, bystander, watch, translate, examples, site or server. Default: all.")
  private Set<Part> parts = EnumSet.allOf(Part.class);

  @Option(names = "--scale", description = "The TPC-H scale factor. Default: ${DEFAULT-VALUE}.")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--rows",
      paramLabel = "COUNT",
      split = ",",
      description =
          "The sizes of the table for wide, repeats and shapes. Default: ${DEFAULT-VALUE}.")
  private List<Long> rows = List.of(200_000L, 1_000_000L);

  @Option(
      names = "--only",
      paramLabel = "QUERY",
      split = ",",
      completionCandidates = WorkloadIds.class,
      description = "Time only these queries: ${COMPLETION-CANDIDATES}.")
  private Set<String> only = Set.of();

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "The time to warm up each query. Default: ${DEFAULT-VALUE}.")
  private int warmUp = 6;

  @Option(
      names = "--seconds",
      description =
          "The time after which to stop measuring a query whose ratio is not yet known to 5%%. Default: ${DEFAULT-VALUE}.")
  private int seconds = 30;

  @Option(
      names = "--profile",
      paramLabel = "FOLDER",
      description = "Leave a flight recording of each timed query here.")
  private Optional<Path> profiles = Optional.empty();

  @Option(
      names = "--heap-queries",
      paramLabel = "COUNT",
      description = "Distinct queries in the heap part. Default: ${DEFAULT-VALUE}.")
  private int heapQueries = 5000;

  @Option(
      names = "--bodies",
      paramLabel = "FOLDER",
      description =
          "Sources of one definition each, for the translate part. Default: ${DEFAULT-VALUE}.")
  private Path bodies = Path.of("integration-tests/src/test/resources/translate-benchmark");

  @Spec private CommandSpec command;

  /** The names that {@code --only} takes. */
  static final class WorkloadIds implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(Part.values())
          .flatMap(part -> part.workloads(Dialect.TRINO, new Visits(0)).stream())
          .map(Workload::id)
          .iterator();
    }
  }

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    narrowParts();
    System.out.printf(
        "TPC-H scale factor %s; %s cores, %s %s. A time is a median, and a ratio has its 95%% interval in brackets.%n",
        scale,
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"));
    if (!Set.of(Part.WATCH, Part.TRANSLATE, Part.EXAMPLES, Part.SITE, Part.SERVER)
        .containsAll(parts)) {
      try (Rig rig = new Rig(scale)) {
        if (includesAny(Part.QUERIES, Part.WIDE, Part.REPEATS, Part.SHAPES, Part.BYSTANDER)) {
          rig.generateTables(rows.stream().map(Visits::new).toList());
        }
        for (Dialect engine : engines) {
          run(rig, engine);
        }
      }
    }
    if (parts.contains(Part.WATCH)) {
      WatchBenchmark.run();
    }
    if (parts.contains(Part.TRANSLATE)) {
      TranslateBenchmark.run(bodies);
    }
    if (parts.contains(Part.EXAMPLES)) {
      SparkExamples.run();
    }
    if (parts.contains(Part.SITE)) {
      SiteBenchmark.run();
    }
    if (parts.contains(Part.SERVER)) {
      // It comes last, since it ends the process.
      System.out.println("\n### The function server\n");
      ServerBenchmark.main(new String[0]);
    }
    return 0;
  }

  private void narrowParts() {
    Set<String> unknown = Sets.difference(only, Sets.newHashSet(new WorkloadIds()));
    if (!unknown.isEmpty()) {
      throw new ParameterException(command.commandLine(), "No such query: " + unknown);
    }
    if (!only.isEmpty()) {
      parts.removeIf(part -> chosen(part, Dialect.TRINO).isEmpty());
    }
  }

  private List<Workload> chosen(Part part, Dialect engine) {
    return chosen(part, engine, new Visits(rows.getFirst()));
  }

  private List<Workload> chosen(Part part, Dialect engine, Visits visits) {
    return part.workloads(engine, visits).stream()
        .filter(workload -> only.isEmpty() || only.contains(workload.id()))
        .toList();
  }

  private void run(Rig rig, Dialect dialect) throws IOException {
    Rounds rounds = new Rounds(Duration.ofSeconds(warmUp), Duration.ofSeconds(seconds));
    if (parts.contains(Part.REQUESTS)
        || parts.stream().anyMatch(part -> !chosen(part, dialect).isEmpty())) {
      try (Engine engine = rig.start(dialect)) {
        time(new TimeBenchmark(rig, engine, rounds, profiles));
        if (parts.contains(Part.REQUESTS)) {
          new RequestBenchmark(rig, engine).run();
        }
      }
    }
    if (parts.contains(Part.HEAP)) {
      new HeapBenchmark(rig, dialect, heapQueries).run();
    }
    if (parts.contains(Part.BYSTANDER)) {
      new BystanderBenchmark(rig, dialect, rounds).run();
    }
  }

  private void time(TimeBenchmark benchmark) throws IOException {
    Dialect dialect = benchmark.engine().dialect();
    if (parts.contains(Part.QUERIES)) {
      List<Comparison> queries =
          benchmark.run("run time", chosen(Part.QUERIES, dialect), Samples.Span.RUN);
      MarkdownTable rowsRead = Comparison.rowsTable(dialect.title() + ": rows read");
      queries.forEach(query -> rowsRead.add(query.rowsRead()));
    }
    if (parts.contains(Part.ARGUMENTS)) {
      ArgumentWorkloads.createTables(benchmark.engine());
      benchmark.run(
          "run time with computed arguments", chosen(Part.ARGUMENTS, dialect), Samples.Span.RUN);
    }
    for (Part part : Sets.intersection(EnumSet.range(Part.WIDE, Part.SHAPES), parts)) {
      benchmark.run(
          Ascii.toLowerCase(part.name()) + ", run time",
          rows.stream().flatMap(size -> chosen(part, dialect, new Visits(size)).stream()).toList(),
          Samples.Span.RUN);
    }
    if (parts.contains(Part.PLANNING)) {
      benchmark.run("planning time", chosen(Part.PLANNING, dialect), Samples.Span.PLANNING);
    }
  }

  private boolean includesAny(Part... some) {
    return !Collections.disjoint(parts, Set.of(some));
  }
}
