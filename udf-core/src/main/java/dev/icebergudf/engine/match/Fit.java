package dev.icebergudf.engine.match;

import java.util.Comparator;
import java.util.List;

/**
 * A candidate that takes every argument of a call.
 *
 * @param passages one for each argument, in the call's order
 */
record Fit(Candidate candidate, List<Passage> passages) {
  /** The last step that any argument needs. */
  Passage.Step step() {
    return passages.stream()
        .map(Passage::step)
        .max(Comparator.naturalOrder())
        .orElse(Passage.Step.WIDENING);
  }

  Match.Found toMatch() {
    List<Integer> indexes = candidate.argumentIndexes();
    return new Match.Found(
        candidate.index(),
        indexes,
        indexes.stream().map(i -> passages.get(i).constant()).toList(),
        step() == Passage.Step.WIDENING);
  }
}
