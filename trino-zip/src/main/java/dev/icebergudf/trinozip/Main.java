package dev.icebergudf.trinozip;

import static java.util.Objects.requireNonNull;

import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.process.TrinoHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The {@code bin/trino-zip} command. */
@Command(name = "bin/trino-zip", description = "Build and check the plugin's zip for any Trino.")
public final class Main {
  private static final String HOME = "The folder that Trino was unpacked into. It is only read.";

  @Spec private CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private final Checkout checkout;

  private Main(Checkout checkout) {
    this.checkout = checkout;
  }

  public static void main(String[] args) {
    String version = requireNonNull(Main.class.getPackage().getImplementationVersion());
    System.exit(commandLine(new Checkout(Installation.home(), version)).execute(args));
  }

  static CommandLine commandLine(Checkout checkout) {
    return new CommandLine(new Main(checkout))
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (failure instanceof TrinoZipException || failure instanceof EngineException) {
                command.getErr().println("error: " + failure.getMessage());
              } else if (failure instanceof IOException) {
                command.getErr().println("error: " + failure);
              } else {
                throw failure;
              }
              return 1;
            });
  }

  @Command(description = "Build zips, and leave them in target/release.")
  void build(
      @Option(names = "--trino-home", paramLabel = "FOLDER", description = HOME)
          @Nullable Path folder,
      @Option(
              names = "--spi-only",
              description = "With --trino-home, leave out the inliner: scalars run as routines.")
          boolean spiOnly,
      @Parameters(
              paramLabel = "RELEASE",
              arity = "0..*",
              description = "One that Maven can fetch, such as trino479, or trino-spi.")
          @Nullable List<String> releases)
      throws IOException {
    if (folder != null && releases == null) {
      buildForInstalled(folder, spiOnly);
    } else if (folder == null && releases != null && !spiOnly) {
      buildForPublished(releases);
    } else {
      throw usage("Give either releases, or --trino-home with or without --spi-only");
    }
  }

  @Command(
      description =
          "Run the tests of calls on an installed Trino with a zip. If they pass, mark the zip so"
              + " that it starts on that version.")
  void check(
      @Option(names = "--trino-home", required = true, paramLabel = "FOLDER", description = HOME)
          Path folder,
      @Parameters(
              paramLabel = "ZIP",
              arity = "0..1",
              description = "By default, the one for that Trino in target/release.")
          @Nullable Path given)
      throws IOException {
    TrinoHome home = TrinoHome.open(folder);
    Path zip = given != null ? given : checkout.zip(ZipTarget.installed(home, true).name());
    TestReports reports =
        new ZipCheck(new RuleSuite(checkout, this::progress), this::progress).check(home, zip);
    print(
        "%d tests passed on Trino %s, with %d skipped."
            .formatted(reports.passed(), home.jars().version(), reports.skipped()));
    if (home.plugin("iceberg").isEmpty()) {
      print("This Trino has no plugin/iceberg, so no table was read or written.");
    }
    print(zip + " is now marked as checked. Unzip it into plugin/ on every node.");
  }

  private void buildForInstalled(Path folder, boolean spiOnly) throws IOException {
    Path zip = build(ZipTarget.installed(TrinoHome.open(folder), !spiOnly));
    progress(
        "To check it, run: bin/trino-zip check --trino-home %s %s"
            .formatted(shellWord(folder), shellWord(zip)));
  }

  private void buildForPublished(List<String> releases) throws IOException {
    for (String release : releases) {
      if (!ZipTarget.isPublishedName(release)) {
        throw usage("There is no build for " + release + ": see docs/versions.md");
      }
    }
    for (String release : releases) {
      build(ZipTarget.published(release, checkout, this::progress));
    }
  }

  private Path build(ZipTarget target) throws IOException {
    progress("Building " + target);
    Path zip = new ZipBuilder(checkout, this::progress).build(target);
    print(zip.toString());
    return zip;
  }

  private static String shellWord(Path path) {
    String text = path.toString();
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.subcommands().get("build"), message);
  }

  private void print(String line) {
    spec.commandLine().getOut().println(line);
  }

  private void progress(String line) {
    spec.commandLine().getErr().println(line);
  }
}
