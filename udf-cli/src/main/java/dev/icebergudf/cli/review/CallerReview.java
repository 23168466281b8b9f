package dev.icebergudf.cli.review;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.cli.syntax.Parsers;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.store.Contents;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Reports each change that can break callers, with the stored functions that call it. If there is
 * no such change, it reads nothing more from the store and starts no parser.
 */
public final class CallerReview implements Review {
  private final Parsers parsers;
  private final Findings findings;

  public CallerReview(Parsers parsers, Findings findings) {
    this.parsers = parsers;
    this.findings = findings;
  }

  @Override
  public void check(List<Edit> edits, Contents stored) throws IOException {
    List<Breakage> breakages = edits.stream().flatMap(edit -> Breakages.of(edit).stream()).toList();
    if (breakages.isEmpty()) {
      return;
    }
    Map<FunctionIdentifier, FunctionMetadata> functions = new HashMap<>(stored.allCurrent());
    Set<FunctionIdentifier> damaged = new LinkedHashSet<>(stored.functions());
    damaged.removeAll(functions.keySet());
    Set<FunctionIdentifier> names = new HashSet<>(functions.keySet());
    for (Edit edit : edits) {
      names.add(edit.function());
      damaged.remove(edit.function());
      functions.compute(edit.function(), (function, before) -> edit.after().orElse(null));
    }
    Callers callers = new Callers(parsers, functions, names);
    for (Breakage breakage : breakages) {
      Callers.Found found = callers.of(breakage);
      if (!damaged.isEmpty() && breakage.kind() != Breakage.Kind.NULL_PICK) {
        SortedSet<String> unread = new TreeSet<>();
        damaged.forEach(function -> unread.add(function.toString()));
        found.unchecked().put("the stored metadata is damaged", unread);
      }
      report(breakage, found);
    }
  }

  private void report(Breakage breakage, Callers.Found found) {
    StringBuilder line = new StringBuilder(breakage.description());
    if (found.isEmpty()) {
      line.append("; no stored function calls it, but views and queries may");
    }
    if (!found.callers().isEmpty()) {
      line.append("; it is called by ").append(String.join(", ", found.callers()));
    }
    found
        .unchecked()
        .forEach(
            (why, functions) ->
                line.append(
                    "; could not check for calls in %s (%s)"
                        .formatted(String.join(", ", functions), why)));
    if (!found.isEmpty() || breakage.kind() == Breakage.Kind.OTHER) {
      findings.warn(line.toString());
    } else if (breakage.kind() == Breakage.Kind.DROP) {
      findings.note(line.toString());
    }
  }
}
