package dev.icebergudf.bench;

import static java.util.Collections.frequency;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.math.Quantiles;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.testing.Tester;
import dev.icebergudf.cli.testing.engines.EngineSettings;
import dev.icebergudf.cli.testing.verifier.VerifierConfig;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.cli.translate.Translator;
import dev.icebergudf.cli.translate.tospark.TrinoToSpark;
import dev.icebergudf.cli.translate.totrino.SparkToTrino;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures how many bodies {@code translate} gets right, and how its time and output grow. */
record TranslateBenchmark(Path bodies, Path scratch) {
  /** More inputs than the command compares, with other random ones. */
  private static final VerifierConfig JUDGE = new VerifierConfig(1000, 1, false);

  private static final int TIMED_FUNCTIONS = 50;
  private static final List<Integer> BRANCHES = List.of(40, 160, 640);

  private enum Outcome {
    SAME("Same"),
    ACCEPTED("Same but for named differences"),
    REFUSED("Refused"),
    WITHHELD("Kept back by the comparison"),
    UNJUDGED("Written, and not judged"),
    WRONG("Written, and wrong");

    final String title;

    Outcome(String title) {
      this.title = title;
    }
  }

  static void run(Path bodies) throws IOException {
    Path scratch = Files.createTempDirectory("translate-benchmark");
    try {
      TranslateBenchmark benchmark = new TranslateBenchmark(bodies, scratch);
      benchmark.timeSome();
      TranslateRun all = TranslateRun.on(benchmark.copyOfBodies("all"), List.of());
      List<EngineRelease> releases =
          Stream.of(Dialect.values()).map(EngineRelease::standard).toList();
      EngineSettings settings =
          new EngineSettings(releases, Optional.empty(), /* changing= */ true);
      try (Tester tester = new Tester(settings, line -> {})) {
        judge(all, tester);
        benchmark.timeSizes(tester);
      }
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static void judge(TranslateRun run, Tester tester) throws IOException {
    Set<Routine> written = run.written().stream().map(TranslateRun::routineOf).collect(toSet());
    Map<Routine, List<String>> objections = tester.compare(run.library(), written, JUDGE);
    objections.values().forEach(lines -> lines.forEach(System.err::println));

    MarkdownTable table =
        new MarkdownTable(
            "Translations, each judged on %s inputs".formatted(JUDGE.inputs()),
            "Outcome",
            "From Spark",
            "From Trino",
            "All");
    for (Outcome outcome : Outcome.values()) {
      List<Dialect> originals =
          run.library().stream()
              .filter(source -> outcomeOf(source, run, objections) == outcome)
              .map(TranslateRun::originalOf)
              .toList();
      table.add(
          List.of(
              outcome.title,
              frequency(originals, Dialect.SPARK),
              frequency(originals, Dialect.TRINO),
              originals.size()));
    }
    List<Double> growth =
        run.written().stream()
            .map(
                source ->
                    (double) TranslateRun.length(source, false) / TranslateRun.length(source, true))
            .toList();
    System.out.printf(
        Locale.ROOT,
        "%nA translation is %.1f times as long as its original at the median, and at most %.1f times.%n",
        Quantiles.median().compute(growth),
        Collections.max(growth));
  }

  private static Outcome outcomeOf(
      SourceFile source, TranslateRun run, Map<Routine, List<String>> objections) {
    OverloadNotes notes = TranslateRun.notesOf(source);
    if (notes.translatedFrom().isEmpty()) {
      return run.withheld(source) ? Outcome.WITHHELD : Outcome.REFUSED;
    }
    List<String> lines = objections.get(TranslateRun.routineOf(source));
    if (lines != null) {
      return lines.getFirst().matches(".*(not all compared|proves nothing).*")
          ? Outcome.UNJUDGED
          : Outcome.WRONG;
    }
    return notes.accepted().isEmpty() ? Outcome.SAME : Outcome.ACCEPTED;
  }

  /** It takes functions from all over the folder, so that each kind has its share. */
  private void timeSome() throws IOException {
    Path folder = copyOfBodies("some");
    List<SourceFile> all = Sources.read(folder);
    int count = Math.min(TIMED_FUNCTIONS, all.size());
    List<String> options =
        IntStream.range(0, count)
            .mapToObj(i -> "--only=" + all.get(i * all.size() / count).identifier())
            .toList();
    TranslateRun run = TranslateRun.on(folder, options);
    new MarkdownTable("Time once the engines are up", "Functions", "Written", "Seconds")
        .add(List.of(count, run.written().size(), tenths(run.seconds())));
  }

  /** Times the translator alone, with the analysis that it asks of the original's engine. */
  private void timeSizes(Tester tester) throws IOException {
    MarkdownTable table =
        new MarkdownTable(
            "One body, by size", "From", "Characters in", "Characters out", "Seconds");
    for (Translator translator : List.of(new SparkToTrino(), new TrinoToSpark(tester.parsers()))) {
      Dialect dialect = translator.source();
      for (int branches : BRANCHES) {
        Path folder = scratch.resolve(dialect + "-" + branches);
        Files.writeString(
            Files.createDirectories(folder.resolve("n")).resolve("f.yaml"),
            largeSource(dialect, branches));
        SourceFile source = Iterables.getOnlyElement(Sources.read(folder));
        tester.load(List.of(source));
        Original original =
            new Original(
                source.identifier(),
                TranslateRun.routineOf(source).overload(),
                dialect,
                Map.of(source.identifier(), source.metadata()));
        SourceEngine engine = tester.session(dialect, source);
        engine.run("SELECT 1");
        Stopwatch time = Stopwatch.createStarted();
        String sql = ((Translation.Translated) translator.translate(original, engine)).sql();
        table.add(
            List.of(
                dialect.title(),
                original.sql().length(),
                sql.length(),
                tenths(time.elapsed().toMillis() / 1000.0)));
      }
    }
  }

  /** Each branch has a division and a {@code greatest}, which the engines read differently. */
  private static String largeSource(Dialect dialect, int branches) {
    String sql =
        IntStream.rangeClosed(1, branches)
            .mapToObj(
                i ->
                    "WHEN tier = %1$s THEN greatest(amount / %1$s, minimum) + length(trim(code))"
                        .formatted(i))
            .collect(joining(" ", "CASE ", " END"));
    return """
        definitions:
          - parameters:
              - {name: tier, type: int}
              - {name: amount, type: int}
              - {name: minimum, type: long}
              - {name: code, type: string}
            returns: double
            sql:
              %s: %s
        """
        .formatted(dialect, sql);
  }

  private Path copyOfBodies(String name) throws IOException {
    Path copy = scratch.resolve(name);
    try (Stream<Path> files = Files.walk(bodies)) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(bodies.relativize(file)));
      }
    }
    return copy;
  }

  private static String tenths(double seconds) {
    return String.format(Locale.ROOT, "%.1f", seconds);
  }
}
