package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.icebergudf.cli.testing.TestResult.Status;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.sandbox.sql.Dialect;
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

  /** The same, with each failure put down to a difference that the author accepts. */
  CaseReport excusedBy(Difference difference) {
    TestResult excused = TestResult.skipped("accepted: " + difference, true);
    return new CaseReport(
        testCase,
        Maps.transformValues(results, each -> each.status() == Status.FAILED ? excused : each));
  }

  Set<Dialect> dialectsWhere(Predicate<TestResult> test) {
    return Stream.of(Dialect.values())
        .filter(each -> Optional.ofNullable(results.get(each.title())).filter(test).isPresent())
        .collect(toSet());
  }

  Status status() {
    if (has(Status.FAILED)) {
      return Status.FAILED;
    }
    return has(Status.PASSED) ? Status.PASSED : Status.SKIPPED;
  }

  private boolean has(Status status) {
    return results.values().stream().anyMatch(result -> result.status() == status);
  }
}
