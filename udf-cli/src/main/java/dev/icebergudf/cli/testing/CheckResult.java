package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.cli.testing.rig.Answer;
import java.util.Optional;

/**
 * How a check went in one engine.
 *
 * @param detail why it failed or was skipped
 * @param answer what the call gave, if it ran to its end
 * @param compiled whether the engine is known to accept the body
 */
record CheckResult(Status status, String detail, Optional<Answer> answer, boolean compiled) {
  enum Status {
    PASSED,
    FAILED,
    SKIPPED
  }

  static CheckResult passed() {
    return new CheckResult(Status.PASSED, "", Optional.empty(), true);
  }

  static CheckResult failed(String why) {
    return new CheckResult(Status.FAILED, why, Optional.empty(), false);
  }

  static CheckResult skipped(String why) {
    return new CheckResult(Status.SKIPPED, why, Optional.empty(), false);
  }

  /** A test that has no text for an engine, in which the body compiles. */
  static CheckResult onlyCompiled(String why) {
    return new CheckResult(Status.SKIPPED, why, Optional.empty(), true);
  }

  static CheckResult compare(Answer expected, Answer actual, Tolerance tolerance) {
    String within = tolerance.equals(Tolerance.NONE) ? "" : "\nwith a tolerance of " + tolerance;
    return actual.sameAs(expected, tolerance)
        ? new CheckResult(Status.PASSED, "", Optional.of(actual), true)
        : new CheckResult(
            Status.FAILED,
            "expected " + expected + "\nbut got  " + actual + within,
            Optional.of(actual),
            true);
  }
}
