package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.testing.changes.Effect;
import dev.icebergudf.cli.testing.verifier.VersionReport.Outcome;
import dev.icebergudf.cli.text.TextTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.UnaryOperator;

/** What publishing a library would change. */
public record ChangeReport(List<Effect> changes) {
  static final List<String> HEADER = List.of("Function", "Change", "Answers");

  public void print(PrintWriter out) {
    out.println();
    if (!changes.isEmpty()) {
      TextTable table = new TextTable(HEADER);
      rows(name -> name).forEach(table::add);
      table.lines().forEach(out::println);
      for (Section call : changedCalls()) {
        out.println();
        call.lines().forEach(out::println);
      }
      out.println();
    }
    out.println(summary());
  }

  /** Takes how to escape the names of functions. */
  List<List<String>> rows(UnaryOperator<String> spell) {
    return changes.stream()
        .map(
            each ->
                List.of(
                    spell.apply(each.subject()), each.describe(spell), each.answers().summary()))
        .toList();
  }

  List<Section> changedCalls() {
    return changes.stream()
        .flatMap(each -> each.answers().calls().stream())
        .map(call -> new Section("CHANGED " + call.call(), call.results()))
        .toList();
  }

  String summary() {
    if (changes.isEmpty()) {
      return "Against the store, nothing changes that a call can tell.";
    }
    long unknown = count(Outcome.NOT_COMPARED);
    return "Against the store: %s %s, %s with other answers%s."
        .formatted(
            changes.size(),
            changes.size() == 1 ? "change" : "changes",
            count(Outcome.CHANGED),
            unknown == 0 ? "" : ", " + unknown + " not compared");
  }

  private long count(Outcome outcome) {
    return changes.stream().filter(each -> each.answers().outcome() == outcome).count();
  }
}
