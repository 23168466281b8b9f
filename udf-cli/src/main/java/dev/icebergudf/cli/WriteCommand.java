package dev.icebergudf.cli;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.cli.publish.SqlDiff;
import dev.icebergudf.cli.publish.WriteOptions;
import dev.icebergudf.cli.review.CallerReview;
import dev.icebergudf.server.command.StoreOption;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.server.store.Attribution;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that changes a store, after a review of what the change does to callers. */
abstract class WriteCommand extends Subcommand {
  /** The server reads a function's whole history for each load. */
  private static final int MAX_LENGTH = 2000;

  @Mixin StoreOption store = new StoreOption();
  @Mixin Warnings warnings = new Warnings();
  @Mixin SearchOptions search = new SearchOptions();

  @Option(
      names = "--dry-run",
      description = "Print what would change, with a diff of the SQL, and write nothing.")
  boolean dryRun;

  @Option(names = "--message", paramLabel = "TEXT", description = "Why, for the history.")
  private @Nullable String message;

  @Option(
      names = "--author",
      paramLabel = "NAME",
      description = "Who, for the history. Default: the user's login name.")
  private @Nullable String author = System.getProperty("user.name");

  final WriteOptions options(Review review, boolean allowRemoval, boolean allowExposure) {
    Attribution by =
        new Attribution(text("--author", author, ""), text("--message", message, "\r\n\t"));
    return new WriteOptions(by, review, dryRun, allowRemoval, allowExposure);
  }

  /** Under --strict a finding stops the change. A dry run goes on, to print it before it fails. */
  final Review callerReview(Parsers parsers) throws IOException {
    Review callers = new CallerReview(parsers, warnings, search.scope(), dryRun);
    return (edits, stored) -> {
      callers.check(edits, stored);
      if (!dryRun) {
        warnings.failIfStrict();
      }
    };
  }

  /** Prints what an edit changes, and in a dry run also a diff of its SQL. */
  final void print(PrintWriter out, String heading, Edit edit) {
    List<String> lines = new ArrayList<>(edit.details());
    if (dryRun) {
      lines.addAll(SqlDiff.between(edit.before(), edit.after()));
    }
    print(out, heading, lines);
  }

  /** Ends the command after a change to one function. */
  final void finish(PrintWriter out) {
    if (dryRun) {
      out.println("Dry run, nothing written.");
      warnings.failIfStrict();
    }
  }

  private static Optional<String> text(String flag, @Nullable String value, String controls) {
    if (value == null || value.isBlank()) {
      return Optional.empty();
    }
    if (value.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(flag + " may have at most " + MAX_LENGTH + " characters");
    }
    if (CharMatcher.javaIsoControl()
        .and(CharMatcher.noneOf(controls))
        .matchesAnyOf(value.strip())) {
      throw new IllegalArgumentException(flag + " cannot hold a control character");
    }
    return Optional.of(value.strip());
  }
}
