package dev.icebergudf.cli;

import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.cli.publish.TableNames;
import dev.icebergudf.cli.publish.WriteOptions;
import dev.icebergudf.cli.review.LostSources;
import dev.icebergudf.cli.review.SyntaxReview;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "publish",
    description = "Write a folder of sources to a store.",
    footer = "With --uri, a name that a table or view of that catalog has is refused.")
final class PublishCommand extends WriteCommand {
  @Parameters(paramLabel = "FOLDER", description = "Holds <namespace>/<name>.yaml or .json.")
  private Path folder;

  @Option(names = "--allow-removal", description = "Let a function lose an overload or a dialect.")
  private boolean allowRemoval;

  @Option(names = "--allow-exposure", description = "Let a secure function stop being secure.")
  private boolean allowExposure;

  @Option(names = "--no-parse", description = "Start no parser, and so check no body's syntax.")
  private boolean noParse;

  @Option(
      names = "--allow-function",
      paramLabel = "NAME",
      description =
          "Let bodies call this function, which the engines have from elsewhere. May be repeated.")
  private List<String> allowedFunctions = new ArrayList<>();

  @Override
  protected void run(PrintWriter out) throws IOException {
    List<SourceFile> sources = Sources.read(folder, warnings);
    warnings.failIfStrict();
    Optional<Map<String, String>> tableCatalog = search.catalogProperties();
    if (tableCatalog.isPresent()) {
      TableNames.check(sources, tableCatalog.get());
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
  private Review review(List<SourceFile> sources, Parsers parsers) throws IOException {
    Review callers = callerReview(parsers);
    SyntaxReview syntax = new SyntaxReview(parsers, warnings, sources);
    if (!noParse && warnings.isStrict()) {
      syntax.checkAll();
      warnings.failIfStrict();
    }
    return (edits, stored) -> {
      if (!noParse && !warnings.isStrict()) {
        syntax.checkChanged(edits);
      }
      syntax.checkCallees(stored, allowedFunctions);
      if (dryRun) {
        new LostSources(sources, warnings).check(edits, stored);
      }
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
