package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.testing.Outcome.Answer;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** How one check went in all the engines. */
record Verdict(Check check, Map<EngineKind, Outcome> outcomes) {
  /** The name under which the comparison of the engines' answers is reported. */
  static final String AGREEMENT = "Both";

  /** Each engine's outcome by its name, and their agreement where several gave an answer. */
  Map<String, Outcome> parts() {
    Map<String, Outcome> parts = new LinkedHashMap<>();
    outcomes.forEach((engine, outcome) -> parts.put(engine.toString(), outcome));
    agreement().ifPresent(outcome -> parts.put(AGREEMENT, outcome));
    return parts;
  }

  Outcome.Status status() {
    if (any(Outcome.Status.FAILED)) {
      return Outcome.Status.FAILED;
    }
    return any(Outcome.Status.PASSED) ? Outcome.Status.PASSED : Outcome.Status.SKIPPED;
  }

  private boolean any(Outcome.Status status) {
    return parts().values().stream().anyMatch(outcome -> outcome.status() == status);
  }

  private Optional<Outcome> agreement() {
    Map<EngineKind, Answer> answers = new EnumMap<>(EngineKind.class);
    outcomes.forEach(
        (engine, outcome) -> outcome.answer().ifPresent(answer -> answers.put(engine, answer)));
    if (answers.size() < 2) {
      return Optional.empty();
    }
    Answer first = answers.values().iterator().next();
    if (answers.values().stream().allMatch(first::sameAs)) {
      return Optional.of(Outcome.passed());
    }
    return Optional.of(
        Outcome.failed(
            answers.entrySet().stream()
                .map(answer -> answer.getKey() + " gave " + answer.getValue())
                .collect(joining("\n", "the engines disagree\n", ""))));
  }
}
