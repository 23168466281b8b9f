package dev.icebergudf.cli.review;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.store.Contents;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    Set<FunctionIdentifier> damaged = new HashSet<>(stored.functions());
    damaged.removeAll(functions.keySet());
    Set<FunctionIdentifier> edited = edits.stream().map(Edit::function).collect(toSet());
    damaged.removeAll(edited);
    edits.forEach(
        edit -> functions.compute(edit.function(), (name, old) -> edit.after().orElse(null)));
    CallGraph graph =
        new CallGraph(new Library(functions, edited), parsers, List.of(Dialect.values()));
    for (Breakage breakage : breakages) {
      CallGraph.Callers callers = graph.callersOf(breakage.function(), breakage);
      Map<FunctionIdentifier, String> unread = new HashMap<>(callers.unread());
      if (breakage.kind() != Breakage.Kind.NULL_PICK) {
        damaged.forEach(function -> unread.put(function, "the stored metadata is damaged"));
      }
      report(breakage, callers.found(), unread);
    }
  }

  private void report(
      Breakage breakage, Set<FunctionIdentifier> callers, Map<FunctionIdentifier, String> unread) {
    boolean isUncalled = callers.isEmpty() && unread.isEmpty();
    StringBuilder line = new StringBuilder(breakage.description());
    if (isUncalled) {
      line.append("; no stored function calls it, but views and queries may");
    }
    if (!callers.isEmpty()) {
      line.append("; it is called by ").append(names(callers));
    }
    for (String why : new TreeSet<>(unread.values())) {
      Set<FunctionIdentifier> functions = Maps.filterValues(unread, why::equals).keySet();
      line.append("; could not check for calls in %s (%s)".formatted(names(functions), why));
    }
    if (!isUncalled || breakage.kind() == Breakage.Kind.OTHER) {
      findings.warn(line.toString());
    } else if (breakage.kind() == Breakage.Kind.DROP) {
      findings.note(line.toString());
    }
  }

  private static String names(Set<FunctionIdentifier> functions) {
    return functions.stream().map(FunctionIdentifier::toString).sorted().collect(joining(", "));
  }
}
