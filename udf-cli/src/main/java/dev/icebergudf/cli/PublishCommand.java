package dev.icebergudf.cli;

import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.cli.publish.TableNames;
import dev.icebergudf.cli.publish.WriteOptions;
import dev.icebergudf.cli.review.SyntaxReview;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "publish", description = "Write a folder of sources to a store.")
@SuppressWarnings("NullAway.Init")
final class PublishCommand extends WriteCommand {
  @Parameters(paramLabel = "FOLDER", description = "Holds <namespace>/<name>.yaml or .json.")
  private Path folder;

  @Option(names = "--allow-removal", description = "Let a function lose an overload or a dialect.")
  private boolean allowRemoval;

  @Option(names = "--allow-exposure", description = "Let a secure function stop being secure.")
  private boolean allowExposure;

  @Option(names = "--no-parse", description = "Start no parser, and so check no body's syntax.")
  private boolean noParse;

  @ArgGroup(exclusive = false, heading = "To refuse names that a catalog's tables or views have:%n")
  private @Nullable CatalogOptions tableCatalog;

  @Override
  protected void run(PrintWriter out) throws IOException {
    List<SourceFile> sources = Sources.read(folder, warnings);
    warnings.failIfStrict();
    if (tableCatalog != null) {
      TableNames.check(sources, tableCatalog.properties());
    }
    try (Parsers parsers =
        noParse ? Parsers.none("--no-parse was given") : new Parsers(warnings::progress)) {
      WriteOptions options = options(review(sources, parsers), allowRemoval, allowExposure);
      try (FunctionStore opened = store.location().openOrNew()) {
        report(out, new Publisher(opened, options).publish(sources), sources.size());
      }
    }
    warnings.failIfStrict();
  }

  /**
   * Checks the syntax of the changed bodies first. Under --strict, it checks all of them at once.
   */
  private Review review(List<SourceFile> sources, Parsers parsers) {
    Review callers = callerReview(parsers);
    if (noParse) {
      return callers;
    }
    SyntaxReview syntax = new SyntaxReview(parsers, warnings, sources);
    if (warnings.isStrict()) {
      syntax.checkAll();
      warnings.failIfStrict();
      return callers;
    }
    return (edits, stored) -> {
      syntax.checkChanged(edits);
      callers.check(edits, stored);
    };
  }

  private void report(PrintWriter out, List<Edit> edits, int sources) {
    for (Edit edit : edits) {
      print(out, (edit.before().isEmpty() ? "create " : "update ") + edit.function(), edit);
    }
    long created = edits.stream().filter(edit -> edit.before().isEmpty()).count();
    String summary =
        dryRun
            ? "Dry run, nothing written: %s to create, %s to update, %s unchanged."
            : "%s created, %s updated, %s unchanged.";
    out.println(summary.formatted(created, edits.size() - created, sources - edits.size()));
  }
}
