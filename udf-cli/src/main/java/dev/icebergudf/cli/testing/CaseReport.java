package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.testing.TestResult.Status;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
