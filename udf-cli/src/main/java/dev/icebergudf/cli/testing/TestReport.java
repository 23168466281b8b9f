package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.groupingBy;

import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.testing.CheckResult.Status;
import dev.icebergudf.cli.testing.inputs.Comparison;
import dev.icebergudf.cli.text.TextTable;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The verdicts of a run: a table of function by engine, and what went wrong in each failure. */
public final class TestReport {
  private static final String GENERATED = "Generated inputs";

  private final List<FunctionReport> functions;
  private final List<Verdict> verdicts;
  private final List<Problem> notes;
  private final Optional<EngineException> breakdown;

  /**
   * Takes what is known.
   *
   * @param notes warnings about the run as a whole
   * @param breakdown what ended the run before its last function
   */
  TestReport(
      List<FunctionReport> functions, List<Problem> notes, Optional<EngineException> breakdown) {
    this.functions = List.copyOf(functions);
    this.verdicts = functions.stream().flatMap(each -> each.verdicts().stream()).toList();
    this.notes = notes;
    this.breakdown = breakdown;
  }

  /** The mistakes that no test shows, and the differences on generated inputs. */
  public List<Problem> warnings() {
    return Stream.concat(
            notes.stream(), functions.stream().flatMap(each -> each.warnings().stream()))
        .toList();
  }

  /** Throws what kept the run from its end, if anything did. */
  public void checkComplete() {
    if (breakdown.isPresent()) {
      throw breakdown.get();
    }
  }

  public boolean failed() {
    return count(Status.FAILED) > 0;
  }

  public void print(PrintWriter out) {
    if (!functions.isEmpty()) {
      printTable(out);
    }
    for (Verdict verdict : verdicts) {
      if (verdict.status() == Status.FAILED) {
        printFailure(out, verdict);
      }
    }
    out.printf(
        "%n%s passed, %s failed, %s skipped.%n",
        count(Status.PASSED), count(Status.FAILED), count(Status.SKIPPED));
  }

  /** Under {@code strict}, a warning is a case that failed. */
  public void writeJunitXml(Path file, boolean strict) throws IOException {
    JunitXml.write(functions, strict, file);
  }

  private void printTable(PrintWriter out) {
    List<String> columns =
        verdicts.stream().flatMap(verdict -> verdict.parts().keySet().stream()).distinct().toList();
    List<String> header = new ArrayList<>(List.of("Function"));
    header.addAll(columns);
    boolean generated = functions.stream().anyMatch(each -> !each.comparisons().isEmpty());
    if (generated) {
      header.add(GENERATED);
    }
    TextTable table = new TextTable(header);
    for (FunctionReport function : functions) {
      List<String> row = new ArrayList<>(List.of(function.name()));
      columns.forEach(column -> row.add(cell(function.verdicts(), column)));
      if (generated) {
        row.add(cell(function.comparisons()));
      }
      table.add(row);
    }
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

  private static String cell(List<Comparison> comparisons) {
    if (comparisons.stream().anyMatch(Comparison::differs)) {
      return "DIFFER";
    }
    int compared = comparisons.stream().mapToInt(Comparison::compared).sum();
    int errors = comparisons.stream().mapToInt(Comparison::errors).sum();
    List<String> parts = new ArrayList<>();
    if (compared > 0) {
      parts.add(compared + " agree" + (errors == 0 ? "" : " (" + errors + " on an error)"));
    }
    comparisons.stream()
        .flatMap(each -> each.whyNot().stream())
        .distinct()
        .forEach(why -> parts.add((compared > 0 ? "some skipped (" : "skipped (") + why + ")"));
    return String.join(", ", parts);
  }

  private static void printFailure(PrintWriter out, Verdict verdict) {
    out.printf(
        "%nFAILED %s%n  at %s%n",
        Printable.line(verdict.check().title()), Printable.line(verdict.check().place()));
    verdict
        .parts()
        .forEach(
            (part, result) -> {
              if (result.status() == Status.FAILED) {
                String label = "  " + part + ": ";
                out.println(
                    label
                        + String.join(
                            System.lineSeparator() + " ".repeat(label.length()),
                            Printable.lines(result.detail())));
              }
            });
  }

  private long count(Status status) {
    return verdicts.stream().filter(verdict -> verdict.status() == status).count();
  }
}
