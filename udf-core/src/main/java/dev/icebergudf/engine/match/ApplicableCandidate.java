package dev.icebergudf.engine.match;

import java.util.Comparator;
import java.util.List;

/**
 * A candidate that takes every argument of a call.
 *
 * @param coercions one for each argument, in the call's order
 */
record ApplicableCandidate(Candidate candidate, List<Coercion> coercions) {
  /** The last step that any argument needs. */
  Coercion.Step step() {
    return coercions.stream()
        .map(Coercion::step)
        .max(Comparator.naturalOrder())
        .orElse(Coercion.Step.WIDENING);
  }

  Match.Found toMatch() {
    List<Integer> indexes = candidate.argumentIndexes();
    return new Match.Found(
        candidate.index(),
        indexes,
        indexes.stream().map(i -> coercions.get(i).constant()).toList(),
        step() == Coercion.Step.WIDENING);
  }
}
