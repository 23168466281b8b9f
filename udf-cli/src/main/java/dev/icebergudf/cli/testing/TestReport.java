package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.icebergudf.cli.testing.CheckResult.Status;
import dev.icebergudf.cli.text.TextTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The verdicts of a run: a table of function by engine, and what went wrong in each failure. */
public final class TestReport {
  private final List<Verdict> verdicts;

  TestReport(List<Verdict> verdicts) {
    this.verdicts = verdicts;
  }

  public boolean failed() {
    return count(Status.FAILED) > 0;
  }

  public void print(PrintWriter out) {
    printTable(out);
    for (Verdict verdict : verdicts) {
      if (verdict.status() == Status.FAILED) {
        printFailure(out, verdict);
      }
    }
    out.printf(
        "%n%s passed, %s failed, %s skipped.%n",
        count(Status.PASSED), count(Status.FAILED), count(Status.SKIPPED));
  }

  public void writeJunitXml(Path file) throws IOException {
    JunitXml.write(byFunction(), file);
  }

  private void printTable(PrintWriter out) {
    List<String> columns =
        verdicts.stream().flatMap(verdict -> verdict.parts().keySet().stream()).distinct().toList();
    List<String> header = new ArrayList<>(List.of("Function"));
    header.addAll(columns);
    TextTable table = new TextTable(header);
    byFunction()
        .forEach(
            (function, checks) -> {
              List<String> row = new ArrayList<>(List.of(function));
              columns.forEach(column -> row.add(cell(checks, column)));
              table.add(row);
            });
    table.lines().forEach(out::println);
  }

  private static String cell(List<Verdict> checks, String column) {
    List<CheckResult> results =
        checks.stream()
            .map(verdict -> verdict.parts().get(column))
            .filter(Objects::nonNull)
            .toList();
    Map<Status, List<CheckResult>> byStatus =
        results.stream().collect(groupingBy(CheckResult::status));
    if (results.isEmpty()) {
      return "-";
    }
    if (column.equals(Verdict.AGREEMENT)) {
      return byStatus.containsKey(Status.FAILED) ? "DISAGREE" : "agree";
    }
    List<String> counts = new ArrayList<>();
    for (Status status : Status.values()) {
      List<CheckResult> some = byStatus.get(status);
      if (some != null) {
        counts.add(
            some.size()
                + switch (status) {
                  case PASSED -> " passed";
                  case FAILED -> " FAILED";
                  case SKIPPED -> " skipped (" + some.get(0).detail() + ")";
                });
      }
    }
    return String.join(", ", counts);
  }

  private static void printFailure(PrintWriter out, Verdict verdict) {
    out.printf("%nFAILED %s%n  at %s%n", verdict.check().title(), verdict.check().place());
    verdict
        .parts()
        .forEach(
            (part, result) -> {
              if (result.status() == Status.FAILED) {
                String label = "  " + part + ": ";
                out.println(label + result.detail().indent(label.length()).strip());
              }
            });
  }

  private Map<String, List<Verdict>> byFunction() {
    return verdicts.stream()
        .collect(
            groupingBy(
                verdict -> verdict.check().source().identifier().toString(),
                LinkedHashMap::new,
                toList()));
  }

  private long count(Status status) {
    return verdicts.stream().filter(verdict -> verdict.status() == status).count();
  }
}
