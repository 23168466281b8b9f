package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.testing.rig.Answer;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** How one check went in all the engines. */
record Verdict(Check check, Map<Dialect, CheckResult> results) {
  /** The name under which the comparison of the engines' answers is reported. */
  static final String AGREEMENT = "Both";

  /** Each engine's result by its name, and their agreement where several gave an answer. */
  Map<String, CheckResult> parts() {
    Map<String, CheckResult> parts = new LinkedHashMap<>();
    results.forEach((engine, result) -> parts.put(engine.title(), result));
    agreement().ifPresent(result -> parts.put(AGREEMENT, result));
    return parts;
  }

  CheckResult.Status status() {
    if (any(CheckResult.Status.FAILED)) {
      return CheckResult.Status.FAILED;
    }
    return any(CheckResult.Status.PASSED) ? CheckResult.Status.PASSED : CheckResult.Status.SKIPPED;
  }

  private boolean any(CheckResult.Status status) {
    return parts().values().stream().anyMatch(result -> result.status() == status);
  }

  private Optional<CheckResult> agreement() {
    Map<Dialect, Answer> answers = new EnumMap<>(Dialect.class);
    results.forEach(
        (engine, result) -> result.answer().ifPresent(answer -> answers.put(engine, answer)));
    if (answers.size() < 2) {
      return Optional.empty();
    }
    Answer first = answers.values().iterator().next();
    if (answers.values().stream().allMatch(answer -> answer.sameAs(first, check.tolerance()))) {
      return Optional.of(CheckResult.passed());
    }
    return Optional.of(
        CheckResult.failed(
            answers.entrySet().stream()
                .map(answer -> answer.getKey().title() + " gave " + answer.getValue())
                .collect(joining("\n", "the engines disagree\n", ""))));
  }
}
