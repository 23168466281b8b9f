package dev.icebergudf.cli.testing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.testing.TestResult.Status;
import dev.icebergudf.cli.testing.verifier.VerifierReport;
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

/**
 * The results of a run: a table of function by engine, and what went wrong in each failure.
 *
 * @param notes warnings about the run as a whole
 * @param breakdown what ended the run before its last function
 */
public record TestReport(
    List<FunctionReport> functions, List<Problem> notes, Optional<EngineException> breakdown) {
  private static final String GENERATED = "Generated inputs";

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
    return !cases(Status.FAILED).isEmpty();
  }

  public void print(PrintWriter out) {
    if (!functions.isEmpty()) {
      printTable(out);
    }
    cases(Status.FAILED).forEach(failed -> printFailure(out, failed));
    out.printf(
        "%n%s passed, %s failed, %s skipped.%n",
        cases(Status.PASSED).size(), cases(Status.FAILED).size(), cases(Status.SKIPPED).size());
  }

  /** Under {@code strict}, a warning is a case that failed. */
  public void writeJunitXml(Path file, boolean strict) throws IOException {
    JunitXml.write(functions, strict, file);
  }

  private void printTable(PrintWriter out) {
    List<String> columns =
        cases().flatMap(each -> each.results().keySet().stream()).distinct().toList();
    List<String> header = new ArrayList<>(List.of("Function"));
    header.addAll(columns);
    boolean generated = functions.stream().anyMatch(each -> !each.verifications().isEmpty());
    if (generated) {
      header.add(GENERATED);
    }
    TextTable table = new TextTable(header);
    for (FunctionReport function : functions) {
      List<String> row = new ArrayList<>(List.of(function.name()));
      columns.forEach(column -> row.add(cell(function.cases(), column)));
      if (generated) {
        row.add(cell(function.verifications()));
      }
      table.add(row);
    }
    table.lines().forEach(out::println);
  }

  private static String cell(List<CaseReport> cases, String column) {
    List<TestResult> results =
        cases.stream().map(each -> each.results().get(column)).filter(Objects::nonNull).toList();
    Map<Status, List<TestResult>> byStatus =
        results.stream().collect(groupingBy(TestResult::status));
    if (results.isEmpty()) {
      return "-";
    }
    if (column.equals(CaseReport.AGREEMENT)) {
      String agreement = byStatus.containsKey(Status.SKIPPED) ? "differ as accepted" : "agree";
      return byStatus.containsKey(Status.FAILED) ? "DISAGREE" : agreement;
    }
    return Stream.of(Status.values())
        .filter(byStatus::containsKey)
        .map(status -> tally(requireNonNull(byStatus.get(status))))
        .collect(joining(", "));
  }

  /** Takes results of one status. */
  private static String tally(List<TestResult> results) {
    return switch (results.get(0).status()) {
      case PASSED -> results.size() + " passed";
      case FAILED -> results.size() + " FAILED";
      case SKIPPED -> results.size() + " skipped (" + results.get(0).detail() + ")";
    };
  }

  private static String cell(List<VerifierReport> verifications) {
    if (verifications.stream().anyMatch(VerifierReport::differs)) {
      return "DIFFER";
    }
    int compared = verifications.stream().mapToInt(VerifierReport::compared).sum();
    int errors = verifications.stream().mapToInt(VerifierReport::errors).sum();
    int excused = verifications.stream().mapToInt(VerifierReport::excused).sum();
    List<String> parts = new ArrayList<>();
    if (compared > 0) {
      parts.add(
          (compared - excused) + " agree" + (errors == 0 ? "" : " (" + errors + " on an error)"));
    }
    if (excused > 0) {
      parts.add(excused + " differ as accepted");
    }
    verifications.stream()
        .flatMap(each -> each.skipReason().stream())
        .distinct()
        .forEach(why -> parts.add((compared > 0 ? "some skipped (" : "skipped (") + why + ")"));
    return String.join(", ", parts);
  }

  private static void printFailure(PrintWriter out, CaseReport failed) {
    TestCase testCase = failed.testCase();
    out.printf(
        "%nFAILED %s%n  at %s%n",
        Printable.line(testCase.title()), Printable.line(testCase.place()));
    for (Map.Entry<String, TestResult> result : failed.results().entrySet()) {
      if (result.getValue().status() == Status.FAILED) {
        String label = "  " + result.getKey() + ": ";
        String newLine = System.lineSeparator() + " ".repeat(label.length());
        out.println(label + String.join(newLine, Printable.lines(result.getValue().detail())));
      }
    }
  }

  private Stream<CaseReport> cases() {
    return functions.stream().flatMap(each -> each.cases().stream());
  }

  private List<CaseReport> cases(Status status) {
    return cases().filter(each -> each.status() == status).toList();
  }
}
