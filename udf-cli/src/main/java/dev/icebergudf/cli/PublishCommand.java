package dev.icebergudf.cli;

import dev.icebergudf.cli.publish.Publication;
import dev.icebergudf.cli.publish.Publication.Kind;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.cli.publish.TableNames;
import dev.icebergudf.cli.review.SyntaxReview;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.Sources;
import dev.icebergudf.cli.syntax.Parsers;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "publish", description = "Write a folder of sources to a store.")
@SuppressWarnings("NullAway.Init")
final class PublishCommand extends Subcommand {
  @Parameters(paramLabel = "FOLDER", description = "Holds <namespace>/<name>.yaml or .json.")
  private Path folder;

  @Mixin private StoreOption store = new StoreOption();

  @Option(
      names = "--dry-run",
      description = "Print what would change, with a diff of the SQL, and write nothing.")
  private boolean dryRun;

  @Option(names = "--allow-removal", description = "Let a function lose an overload or a dialect.")
  private boolean allowRemoval;

  @Option(names = "--allow-exposure", description = "Let a secure function stop being secure.")
  private boolean allowExposure;

  @Option(names = "--no-parse", description = "Start no parser, and so check no body's syntax.")
  private boolean noParse;

  @Mixin private AttributionOptions attribution = new AttributionOptions();

  @Mixin private Warnings warnings = new Warnings();

  @ArgGroup(exclusive = false, heading = "To refuse names that a catalog's tables or views have:%n")
  private @Nullable CatalogOptions tableCatalog;

  @Override
  void run(PrintWriter out) throws IOException {
    List<SourceFile> sources = Sources.read(folder, warnings);
    warnings.failIfStrict();
    if (tableCatalog != null) {
      TableNames.check(sources, tableCatalog.properties());
    }
    List<Publication> publications;
    Parsers parsers =
        noParse ? Parsers.none("--no-parse was given") : new Parsers(warnings::progress);
    try (Reviewer reviewer = new Reviewer(warnings, dryRun, parsers)) {
      publications =
          publish(sources, noParse ? reviewer : parsingFirst(sources, parsers, reviewer));
    }
    for (Publication publication : publications) {
      if (publication.kind() != Kind.UNCHANGED) {
        String verb = publication.kind().name().toLowerCase(Locale.ROOT);
        print(out, verb + " " + publication.function(), publication.details());
        if (dryRun) {
          publication.sqlDiff().forEach(line -> out.println("  " + Printable.line(line)));
        }
      }
    }
    String summary =
        dryRun
            ? "Dry run, nothing written: %s to create, %s to update, %s unchanged."
            : "%s created, %s updated, %s unchanged.";
    out.println(
        summary.formatted(
            count(publications, Kind.CREATE),
            count(publications, Kind.UPDATE),
            count(publications, Kind.UNCHANGED)));
    warnings.failIfStrict();
  }

  /** Puts a check of the changed bodies before a review. Under --strict, it checks all at once. */
  private Review parsingFirst(List<SourceFile> sources, Parsers parsers, Review review) {
    SyntaxReview syntax = new SyntaxReview(parsers, warnings, sources);
    if (warnings.isStrict()) {
      syntax.checkAll();
      warnings.failIfStrict();
      return review;
    }
    return (edits, stored) -> {
      syntax.checkChanged(edits);
      review.check(edits, stored);
    };
  }

  private List<Publication> publish(List<SourceFile> sources, Review review) throws IOException {
    try (FunctionStore opened = store.openOrNew()) {
      Publisher publisher = new Publisher(opened).by(attribution.attribution()).reviewedBy(review);
      if (allowRemoval) {
        publisher = publisher.allowingRemoval();
      }
      if (allowExposure) {
        publisher = publisher.allowingExposure();
      }
      return dryRun ? publisher.preview(sources) : publisher.publish(sources);
    }
  }

  private static long count(List<Publication> publications, Kind kind) {
    return publications.stream().filter(publication -> publication.kind() == kind).count();
  }
}
