package dev.icebergudf.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.TranslationMark;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.testing.Selection;
import dev.icebergudf.cli.testing.Tester;
import dev.icebergudf.cli.testing.engines.EngineSettings;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translating.LibraryTranslator;
import dev.icebergudf.cli.translating.TranslationReport;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "translate",
    description = "Write the body that a source lacks for Trino or Spark, and refresh stale ones.")
final class TranslateCommand extends Subcommand {
  @Parameters(paramLabel = "FOLDER", description = "Holds <namespace>/<name>.yaml.")
  private Path folder;

  @Option(
      names = "--only",
      paramLabel = "NAME_OR_GLOB",
      description = "Translate only these functions, such as sales.* or with_tax.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--accept",
      paramLabel = "NAME|all",
      description = "Take a translation that has this difference, and record that in its source.")
  private List<String> accept = new ArrayList<>();

  @Option(
      names = "--dry-run",
      description = "Translate and compare, print the SQL, and write nothing.")
  private boolean dryRun;

  @Mixin private Warnings warnings = new Warnings();

  @Override
  protected void run(PrintWriter out) throws IOException {
    Set<Difference> accepted = accept.stream().flatMap(this::differences).collect(toSet());
    List<SourceFile> library = Sources.readWithStale(folder, warnings);
    warnings.failIfStrict();
    List<SourceFile> chosen = new Selection(only).from(library);
    chosen.forEach(this::noteEditedBodies);
    Set<FunctionIdentifier> names = chosen.stream().map(SourceFile::identifier).collect(toSet());

    List<EngineRelease> releases =
        Stream.of(Dialect.values()).map(EngineRelease::standard).toList();
    EngineSettings settings = new EngineSettings(releases, Optional.empty(), /* changing= */ true);
    TranslationReport report;
    try (Tester tester = new Tester(settings, warnings::progress)) {
      report =
          new LibraryTranslator(tester, accepted)
              .translate(library, job -> names.contains(job.routine().function()), dryRun);
    }
    report.print(out, dryRun);
    out.println(report.summary(dryRun));
    if (!report.left().isEmpty()) {
      throw new InvalidSourcesException(report.problems());
    }
  }

  private Stream<Difference> differences(String name) {
    if (name.equals("all")) {
      return Stream.of(Difference.values());
    }
    String known = Stream.of(Difference.values()).map(Difference::toString).collect(joining(", "));
    String mistake =
        "--accept takes all or one of %s, not '%s'".formatted(known, Printable.line(name));
    return Stream.of(
        Difference.named(name).orElseThrow(() -> new ParameterException(commandLine(), mistake)));
  }

  /** An author who expects such a body to be refreshed learns why it is not. */
  private void noteEditedBodies(SourceFile source) {
    for (Definition overload : source.writtenOverloads()) {
      if (source
          .translationState(overload)
          .equals(Optional.of(TranslationMark.State.BOTH_EDITED))) {
        warnings.note(
            "the translation of %s has been edited, so it stays; delete it to have it written again"
                .formatted(new Routine(source.identifier(), overload)));
      }
    }
  }
}
