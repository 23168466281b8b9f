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
 * @param excused how many showed a difference that the author accepts
 * @param values how many gave the same value other than NULL, or the same rows other than none
 */
public record VerifierReport(
    Routine routine,
    int compared,
    int errors,
    int excused,
    int values,
    List<Problem> warnings,
    Optional<String> skipReason) {
  private static final int ENOUGH_VALUES = 5;

  public static VerifierReport skipped(Routine routine, String why, Problem... warnings) {
    return new VerifierReport(routine, 0, 0, 0, 0, List.of(warnings), Optional.of(why));
  }

  public boolean differs() {
    return skipReason.isEmpty() && !warnings.isEmpty();
  }

  /** Whether nearly every input failed or was excused, so that their agreement proves nothing. */
  public boolean isInconclusive() {
    return values < ENOUGH_VALUES && errors + excused > 10 * values;
  }
}
