package dev.icebergudf.cli.importing;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.syntax.SyntaxNode;
import java.util.List;
import java.util.Optional;

/** The functions that an engine would have after some statements, each with its overloads. */
final class StandingFunctions {
  private final Report report;
  private final ListMultimap<FunctionIdentifier, FunctionStatement> standing =
      MultimapBuilder.linkedHashKeys().arrayListValues().build();

  StandingFunctions(Report report) {
    this.report = report;
  }

  ListMultimap<FunctionIdentifier, FunctionStatement> all() {
    return standing;
  }

  void create(FunctionStatement next) {
    Optional<FunctionStatement> elsewhere =
        standing.get(next.function()).stream()
            .filter(each -> !each.name().matches(next.name()))
            .findFirst();
    Optional<FunctionStatement> same = find(next);
    if (elsewhere.isPresent()) {
      report.functionNotTaken(
          next.notTaken(
              elsewhere.get().place() + " gives that name to a function of another catalog"));
    } else if (same.isEmpty() || next.tree().children().get(1).says("OR")) {
      same.ifPresent(earlier -> remove(earlier, "replaced", next));
      standing.put(next.function(), next);
    } else if (next.inline().isEmpty()) {
      report.functionNotTaken(
          next.notTaken(same.get().place() + " has created it, and this has no OR REPLACE"));
    } else if (!tokens(next).equals(tokens(same.get()))) {
      // Each query must define its inline functions anew, so only another text is worth a word.
      report.functionNotTaken(next.notTaken(same.get().place() + " defines it in another way"));
    }
  }

  void drop(FunctionStatement drop) {
    find(drop).ifPresent(earlier -> remove(earlier, "dropped", drop));
  }

  private Optional<FunctionStatement> find(FunctionStatement other) {
    return standing.get(other.function()).stream()
        .filter(
            each -> each.name().matches(other.name()) && each.signature().equals(other.signature()))
        .findFirst();
  }

  private void remove(FunctionStatement earlier, String verb, FunctionStatement by) {
    standing.remove(earlier.function(), earlier);
    report.note(
        earlier.statement().problem("%s is %s at %s".formatted(by.function(), verb, by.place())));
  }

  private static List<String> tokens(FunctionStatement statement) {
    return statement.tree().all().filter(SyntaxNode::isToken).map(SyntaxNode::text).toList();
  }
}
