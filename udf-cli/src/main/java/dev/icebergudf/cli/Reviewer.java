package dev.icebergudf.cli;

import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.cli.publish.SqlDiff;
import dev.icebergudf.cli.publish.StoredFunctions;
import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.cli.review.CallerReview;
import dev.icebergudf.cli.syntax.Parsers;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** Reviews a command's change to a store, and under {@code --strict} stops it. */
final class Reviewer implements Review, AutoCloseable {
  private final Warnings warnings;
  private final boolean dryRun;
  private final Parsers parsers;
  private List<Edit> edits = List.of();

  /** A dry run goes on, so that it can print the change before it fails. */
  Reviewer(Warnings warnings, boolean dryRun) {
    this(warnings, dryRun, new Parsers(warnings::progress));
  }

  /** Takes the parsers to use, which it closes at its own end. */
  Reviewer(Warnings warnings, boolean dryRun, Parsers parsers) {
    this.warnings = warnings;
    this.dryRun = dryRun;
    this.parsers = parsers;
  }

  @Override
  public void check(List<Edit> edits, StoredFunctions stored) throws IOException {
    this.edits = edits;
    new CallerReview(parsers, warnings).check(edits, stored);
    if (!dryRun) {
      warnings.failIfStrict();
    }
  }

  /** The same timeline, with this review of each change. */
  Timeline watch(Timeline timeline) {
    return (dryRun ? timeline.dryRun() : timeline).reviewedBy(this);
  }

  /** Ends the dry run of a change to one function, whose heading has been printed. */
  void endDryRun(PrintWriter out) {
    for (Edit edit : edits) {
      SqlDiff.between(edit.before(), edit.after())
          .forEach(line -> out.println("  " + Printable.line(line)));
    }
    out.println("Dry run, nothing written.");
    warnings.failIfStrict();
  }

  @Override
  public void close() {
    parsers.close();
  }
}
