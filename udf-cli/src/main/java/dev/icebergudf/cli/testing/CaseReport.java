package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.icebergudf.cli.testing.TestResult.Status;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How a test case went in all the engines.
 *
 * @param results by the report's column: an engine's title, or {@link #AGREEMENT}
 */
record CaseReport(TestCase testCase, Map<String, TestResult> results) {
  /** The column for whether the engines gave the same answer. */
  static final String AGREEMENT = "Both";

  static CaseReport of(TestCase testCase, Map<Dialect, TestResult> byEngine) {
    Map<String, TestResult> results = new LinkedHashMap<>();
    byEngine.forEach((dialect, result) -> results.put(dialect.title(), result));
    List<CallResult> answers =
        byEngine.values().stream().flatMap(result -> result.answer().stream()).toList();
    if (answers.size() == 2) {
      results.put(
          AGREEMENT,
          answers.get(0).matches(answers.get(1), testCase.tolerance())
              ? TestResult.PASSED
              : TestResult.failed(
                  "the engines disagree\nTrino gave %s\nSpark gave %s"
                      .formatted(answers.get(0), answers.get(1))));
    }
    return new CaseReport(testCase, results);
  }

  /** The same, with each failure put down to what the author accepts. */
  CaseReport excusedBy(String accepted) {
    TestResult excused = TestResult.skipped("accepted: " + accepted, true);
    return new CaseReport(
        testCase,
        Maps.transformValues(results, each -> each.status() == Status.FAILED ? excused : each));
  }

  /** Takes a case that has failed. */
  Section failure() {
    List<String> lines = new ArrayList<>(List.of("at " + testCase.place()));
    results.forEach(
        (column, result) -> {
          if (result.status() == Status.FAILED) {
            String label = column + ": ";
            for (String line : result.detail().lines().toList()) {
              lines.add(label + line);
              label = " ".repeat(label.length());
            }
          }
        });
    return new Section("FAILED " + testCase.title(), lines);
  }

  Set<Dialect> dialectsWhere(Predicate<TestResult> test) {
    return Stream.of(Dialect.values())
        .filter(each -> Optional.ofNullable(results.get(each.title())).filter(test).isPresent())
        .collect(toSet());
  }

  /** A case has passed only if it has run in every engine. */
  Status status() {
    return Stream.of(Status.FAILED, Status.SKIPPED, Status.COMPILED)
        .filter(this::has)
        .findFirst()
        .orElse(Status.PASSED);
  }

  private boolean has(Status status) {
    return results.values().stream().anyMatch(result -> result.status() == status);
  }
}
