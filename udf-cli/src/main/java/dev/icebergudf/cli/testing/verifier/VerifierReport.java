package dev.icebergudf.cli.testing.verifier;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Problem;
import java.util.List;
import java.util.Optional;

/**
 * How generated inputs went for one routine.
 *
 * @param compared how many inputs had a result in both engines
 * @param errors how many of those failed in both
 */
public record VerifierReport(
    Routine routine,
    int compared,
    int errors,
    List<Problem> warnings,
    Optional<String> skipReason) {
  public static VerifierReport skipped(Routine routine, String why) {
    return new VerifierReport(routine, 0, 0, List.of(), Optional.of(why));
  }

  public boolean differs() {
    return skipReason.isEmpty() && !warnings.isEmpty();
  }
}
