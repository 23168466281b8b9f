package dev.icebergudf.cli;

import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.testing.ChangeReport;
import dev.icebergudf.cli.testing.MarkdownReport;
import dev.icebergudf.cli.testing.Selection;
import dev.icebergudf.cli.testing.TestReport;
import dev.icebergudf.cli.testing.Tester;
import dev.icebergudf.cli.testing.Watch;
import dev.icebergudf.cli.testing.changes.Baseline;
import dev.icebergudf.cli.testing.engines.EngineSettings;
import dev.icebergudf.cli.translating.Job;
import dev.icebergudf.cli.translating.LibraryTranslator;
import dev.icebergudf.cli.translating.TranslationReport;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "test",
    description = "Run the sources' tests in real Trino and real Spark, and compare the two.")
final class TestCommand extends Subcommand {
  @Parameters(paramLabel = "FOLDER", description = "Holds <namespace>/<name>.yaml or .json.")
  private Path folder;

  @Option(
      names = "--only",
      paramLabel = "NAME_OR_GLOB",
      description = "Test only these functions, such as sales.* or with_tax.")
  private List<String> only = new ArrayList<>();

  @Option(names = "--watch", description = "Keep the engines up, and test again at each save.")
  private boolean watch;

  @Option(names = "--engine", paramLabel = "trino|spark", description = "Test in this engine only.")
  private Set<Dialect> engines = EnumSet.allOf(Dialect.class);

  @Option(names = "--trino-version", paramLabel = "VERSION", description = "Such as 476.")
  private @Nullable String trinoVersion;

  @Option(names = "--spark-version", paramLabel = "VERSION", description = "Such as 3.5.10.")
  private @Nullable String sparkVersion;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "For each statement. The default is 180, and 30 on generated inputs.")
  private @Nullable Integer timeout;

  @Option(
      names = "--junit-xml",
      paramLabel = "FILE",
      description = "Also write a JUnit XML report.")
  private @Nullable Path junitXml;

  @Option(
      names = "--against",
      paramLabel = "STORE",
      description = "Also show which answers differ from those of a store, which is only read.")
  private @Nullable String against;

  @Option(
      names = "--markdown",
      paramLabel = "FILE",
      description = "Also write the report as Markdown, for a pull request.")
  private @Nullable Path markdown;

  @Mixin private Warnings warnings = new Warnings();

  @Override
  protected void run(PrintWriter out) throws IOException, InterruptedException {
    checkIsNoFolder("--junit-xml", junitXml);
    checkIsNoFolder("--markdown", markdown);
    if (watch && against != null) {
      throw new ParameterException(commandLine(), "--against cannot be combined with --watch");
    }
    if (timeout != null && timeout < 1) {
      throw new ParameterException(commandLine(), "--timeout must be at least 1 second");
    }
    EngineSettings settings =
        new EngineSettings(
            engines.stream().sorted().map(this::release).toList(),
            Optional.ofNullable(timeout).map(Duration::ofSeconds),
            watch || against != null);
    try (Tester tester = new Tester(settings, warnings::progress)) {
      if (watch) {
        new Watch(folder, new Selection(only), tester, new Rounds(out, tester)).run();
      } else if (against == null) {
        testOnce(tester, Optional.empty(), out);
      } else {
        try (FunctionStore store = StoreLocation.parse(against).open()) {
          testOnce(tester, Optional.of(Baseline.read(store)), out);
        }
      }
    }
  }

  private static void checkIsNoFolder(String option, @Nullable Path file) throws IOException {
    if (file != null && Files.isDirectory(file)) {
      throw new IOException(file + " is a folder; " + option + " takes a file");
    }
  }

  private void testOnce(Tester tester, Optional<Baseline> baseline, PrintWriter out)
      throws IOException {
    List<SourceFile> library = Sources.read(folder, warnings);
    Selection selection = new Selection(only);
    TestReport report = tester.test(library, selection.from(library));
    show(report, out);
    if (baseline.isPresent()) {
      ChangeReport changes = tester.compareWith(baseline.get(), library, selection);
      changes.print(out);
      out.flush();
      writeMarkdown(report, Optional.of(changes));
    }
    if (report.failed()) {
      throw new IllegalStateException("some tests of " + folder + " failed");
    }
    warnings.failIfStrict();
  }

  private void show(TestReport report, PrintWriter out) throws IOException {
    report.print(out);
    out.flush();
    report.warnings().forEach(warnings);
    if (junitXml != null) {
      report.writeJunitXml(junitXml, warnings.isStrict());
    }
    writeMarkdown(report, Optional.empty());
    report.checkComplete();
  }

  private void writeMarkdown(TestReport report, Optional<ChangeReport> changes) throws IOException {
    if (markdown != null) {
      MarkdownReport.write(report, changes, markdown);
    }
  }

  private EngineRelease release(Dialect engine) {
    String version = engine == Dialect.TRINO ? trinoVersion : sparkVersion;
    return version == null ? EngineRelease.standard(engine) : new EngineRelease(engine, version);
  }

  /** Prints each round of {@code --watch}. */
  private final class Rounds implements Watch.Listener {
    private final PrintWriter out;
    private final Tester tester;

    Rounds(PrintWriter out, Tester tester) {
      this.out = out;
      this.tester = tester;
    }

    @Override
    public Consumer<Problem> starting() {
      warnings.forget();
      return warnings;
    }

    @Override
    public void tested(TestReport report) throws IOException {
      show(report, out);
    }

    /**
     * Stale translations are refreshed here. Saving them starts the next round, which tests them.
     */
    @Override
    public void refused(InvalidSourcesException problems) throws IOException {
      try {
        if (engines.size() < Dialect.values().length || !refresh()) {
          print(problems);
        }
      } catch (InvalidSourcesException remaining) {
        print(remaining);
      }
    }

    private boolean refresh() throws IOException {
      List<SourceFile> library = Sources.readWithStale(folder, warnings);
      TranslationReport report =
          new LibraryTranslator(tester, Set.of())
              .translate(library, Job::isRefresh, /* dryRun= */ false);
      report.print(out, /* withSql= */ false);
      if (!report.left().isEmpty()) {
        throw new InvalidSourcesException(report.problems());
      }
      return !report.written().isEmpty();
    }

    private void print(InvalidSourcesException problems) {
      ("error: " + problems.getMessage()).lines().forEach(warnings::progress);
    }

    @Override
    public void waiting(Duration taken) {
      warnings.progress(
          String.format(
              Locale.ROOT,
              "Done in %.1f s. Watching %s; Ctrl-C stops.",
              taken.toMillis() / 1000.0,
              folder));
      warnings.progress("");
    }
  }
}
