package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.testing.TestResult.Status;
import dev.icebergudf.cli.testing.verifier.Tally;
import dev.icebergudf.cli.testing.verifier.VerifierReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The table of function by engine. Only the first cell of a row holds text of the user's.
 *
 * @param rows one for each function
 */
record ResultTable(List<String> header, List<List<String>> rows) {
  static ResultTable of(List<FunctionReport> functions) {
    Map<String, Function<FunctionReport, String>> columns = new LinkedHashMap<>();
    columns.put("Function", FunctionReport::name);
    functions.stream()
        .flatMap(function -> function.cases().stream())
        .flatMap(each -> each.results().keySet().stream())
        .forEach(
            column -> columns.putIfAbsent(column, function -> tests(function.cases(), column)));
    if (functions.stream().anyMatch(each -> !each.verifications().isEmpty())) {
      columns.put("Generated inputs", function -> generated(function.verifications()));
    }
    if (functions.stream().anyMatch(each -> !each.findings().isEmpty())) {
      columns.put("Findings", ResultTable::findings);
    }
    return new ResultTable(
        List.copyOf(columns.keySet()),
        functions.stream()
            .map(function -> columns.values().stream().map(cell -> cell.apply(function)).toList())
            .toList());
  }

  private static String tests(List<CaseReport> cases, String column) {
    Map<Status, List<TestResult>> byStatus =
        cases.stream()
            .flatMap(each -> Stream.ofNullable(each.results().get(column)))
            .collect(groupingBy(TestResult::status, TreeMap::new, toList()));
    if (byStatus.isEmpty()) {
      return "-";
    }
    if (column.equals(CaseReport.AGREEMENT)) {
      String agreement = byStatus.containsKey(Status.SKIPPED) ? "differ as accepted" : "agree";
      return byStatus.containsKey(Status.FAILED) ? "DISAGREE" : agreement;
    }
    return byStatus.values().stream().map(ResultTable::count).collect(joining(", "));
  }

  /** Takes results of one status. */
  private static String count(List<TestResult> results) {
    return switch (results.get(0).status()) {
      case PASSED -> results.size() + " passed";
      case COMPILED -> results.size() + (results.size() == 1 ? " compiles" : " compile");
      case FAILED -> results.size() + " FAILED";
      case SKIPPED -> results.size() + " skipped (" + results.get(0).detail() + ")";
    };
  }

  private static String generated(List<VerifierReport> verifications) {
    if (verifications.stream().anyMatch(each -> each.has(Finding.ENGINES_DIFFER))) {
      return "DIFFER";
    }
    Tally tally =
        verifications.stream()
            .filter(each -> !each.has(Finding.FEW_ANSWERS))
            .map(VerifierReport::tally)
            .reduce(Tally.NONE, Tally::plus);
    List<String> parts = new ArrayList<>();
    int agreed = tally.compared() - tally.excused() - tally.unrepeatable();
    if (agreed > 0) {
      parts.add(
          agreed + " agree" + (tally.errors() == 0 ? "" : " (" + tally.errors() + " on an error)"));
    }
    if (tally.unrepeatable() > 0) {
      parts.add(tally.unrepeatable() + " ran (values vary)");
    }
    if (tally.excused() > 0) {
      parts.add(tally.excused() + " differ as accepted");
    }
    String some = parts.isEmpty() ? "" : "some ";
    if (verifications.stream().anyMatch(each -> each.has(Finding.FEW_ANSWERS))) {
      parts.add(some + "inconclusive");
    }
    verifications.stream()
        .flatMap(each -> each.skipReason().stream())
        .distinct()
        .forEach(why -> parts.add(some + "skipped (" + why + ")"));
    return String.join(", ", parts);
  }

  private static String findings(FunctionReport function) {
    return function.findings().stream()
        .map(each -> each.finding().toString())
        .distinct()
        .collect(joining(", "));
  }
}
