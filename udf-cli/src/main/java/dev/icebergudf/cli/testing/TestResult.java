package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.cli.testing.engines.CallResult;
import java.util.Optional;

/**
 * How a test case went in one engine.
 *
 * @param detail why it failed or was skipped
 * @param answer what the call gave, if it ran to its end
 * @param compiled whether the engine is known to accept the body
 */
record TestResult(Status status, String detail, Optional<CallResult> answer, boolean compiled) {
  enum Status {
    PASSED,
    /** The overload has no test, and the engine takes a call of it. */
    COMPILED,
    FAILED,
    SKIPPED
  }

  static final TestResult PASSED = new TestResult(Status.PASSED, "", Optional.empty(), true);

  static final TestResult COMPILED = new TestResult(Status.COMPILED, "", Optional.empty(), true);

  static TestResult failed(String why) {
    return new TestResult(Status.FAILED, why, Optional.empty(), false);
  }

  static TestResult skipped(String why, boolean compiled) {
    return new TestResult(Status.SKIPPED, why, Optional.empty(), compiled);
  }

  static TestResult compare(CallResult expected, CallResult actual, Tolerance tolerance) {
    if (actual.matches(expected, tolerance)) {
      return new TestResult(Status.PASSED, "", Optional.of(actual), true);
    }
    String within = tolerance.equals(Tolerance.NONE) ? "" : "\nwith a tolerance of " + tolerance;
    String detail = "expected " + expected + "\nbut got  " + actual + within;
    return new TestResult(Status.FAILED, detail, Optional.of(actual), true);
  }
}
