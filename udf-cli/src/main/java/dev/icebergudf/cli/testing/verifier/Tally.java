package dev.icebergudf.cli.testing.verifier;

/**
 * Counts the inputs of a comparison.
 *
 * @param compared those that had a result on both sides
 * @param mismatched those whose results differ, with no excuse
 * @param excused those that showed a difference that the author accepts
 * @param errors those that failed on both sides
 * @param values those that gave the same value other than NULL, or the same rows other than none
 * @param unrepeatable those of a body whose values vary, for which only failures were compared
 */
public record Tally(
    int compared, int mismatched, int excused, int errors, int values, int unrepeatable) {
  public static final Tally NONE = new Tally(0, 0, 0, 0, 0, 0);

  private static final int ENOUGH_VALUES = 5;

  public Tally plus(Tally other) {
    return new Tally(
        compared + other.compared,
        mismatched + other.mismatched,
        excused + other.excused,
        errors + other.errors,
        values + other.values,
        unrepeatable + other.unrepeatable);
  }

  /** Whether nearly every input failed, gave NULL or no rows, or was excused. */
  boolean hasFewValues() {
    return values < ENOUGH_VALUES && compared - values > 10 * values;
  }
}
