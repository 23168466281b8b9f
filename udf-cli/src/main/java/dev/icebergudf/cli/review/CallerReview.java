package dev.icebergudf.cli.review;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultimap;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.callers.Caller;
import dev.icebergudf.cli.callers.CallerSearch;
import dev.icebergudf.cli.callers.Callers;
import dev.icebergudf.cli.callers.SearchScope;
import dev.icebergudf.cli.callers.Usage;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.cli.text.Names;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.store.Contents;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reports each change that can break callers, with those callers. If there is no such change, it
 * reads nothing more and starts no parser.
 *
 * @param reportsBodies whether also to name all that call a changed body, directly or not
 */
public record CallerReview(
    Parsers parsers, Findings findings, SearchScope scope, boolean reportsBodies)
    implements Review {
  private static final int MAX_REASONS = 10;

  @Override
  public void check(List<Edit> edits, Contents stored) throws IOException {
    List<Breakage> breakages =
        edits.stream()
            .flatMap(edit -> Breakages.of(edit).stream())
            .filter(each -> reportsBodies || each.kind() != Breakage.Kind.BODY)
            .toList();
    if (breakages.isEmpty()) {
      return;
    }
    Map<FunctionIdentifier, Optional<FunctionMetadata>> changes =
        Maps.transformValues(Maps.uniqueIndex(edits, Edit::function), Edit::after);
    CallerSearch.Result result = new CallerSearch(stored, changes, parsers, scope).find(breakages);
    result.notes().forEach(findings::note);
    for (int i = 0; i < breakages.size(); i++) {
      report(breakages.get(i), result.callers().get(i), result.searched());
    }
  }

  private void report(Breakage breakage, Callers callers, List<String> searched) {
    // So few calls pass a bare NULL that it takes a text with the function's name to suspect one.
    if (breakage.kind() == Breakage.Kind.NULL_PICK
        && callers.direct().isEmpty()
        && callers.unread().stream().allMatch(each -> each.mentioned().isEmpty())) {
      return;
    }
    String line = breakage.description() + (callers.isEmpty() ? none(searched) : describe(callers));
    boolean isWarning =
        switch (breakage.kind()) {
          case BODY -> false;
          case DROP -> !callers.isEmpty();
          case NULL_PICK, OTHER -> true;
        };
    if (isWarning) {
      findings.warn(line);
    } else {
      findings.note(line);
    }
  }

  private String none(List<String> searched) {
    return scope.sources().isEmpty()
        ? "; no stored function calls it, but views and queries may"
        : "; nothing calls it in " + Names.all(searched);
  }

  private static String describe(Callers callers) {
    Set<Caller> certain = callersIn(callers.direct().stream().filter(Usage::isCertain));
    StringBuilder text =
        new StringBuilder()
            .append(clause("it is called by", certain))
            .append(
                clause(
                    "it may be called by",
                    Sets.difference(callersIn(callers.direct().stream()), certain)))
            .append(
                clause("it is reached through those by", callersIn(callers.indirect().stream())));
    SetMultimap<String, String> unread = TreeMultimap.create();
    callers.unread().forEach(each -> unread.put(each.why(), each.what()));
    for (String why : Iterables.limit(unread.keySet(), MAX_REASONS)) {
      text.append(clause("could not check for calls in", unread.get(why))).append(" (" + why + ")");
    }
    if (unread.keySet().size() > MAX_REASONS) {
      text.append("; more could not be checked, and the command callers lists it all");
    }
    return text.toString();
  }

  private static Set<Caller> callersIn(Stream<Usage> usages) {
    return ImmutableSet.copyOf(usages.map(Usage::caller).iterator());
  }

  private static String clause(String words, Set<?> names) {
    return names.isEmpty() ? "" : "; " + words + " " + Names.some(names);
  }
}
