package dev.icebergudf.cli.testing.verifier;

/**
 * How hard the verifier tries.
 *
 * @param inputs how many to generate for each routine
 * @param seed varies the random ones
 * @param trustsHint whether to skip a routine that is not declared deterministic. Otherwise it is
 *     compared, and if its SQL is volatile then only on which calls fail.
 */
public record VerifierConfig(int inputs, long seed, boolean trustsHint) {
  public static final VerifierConfig TEST = new VerifierConfig(200, 0, true);

  /** Its inputs include those of {@link #TEST}, so a translation that is written passes that. */
  public static final VerifierConfig TRANSLATE = new VerifierConfig(400, 0, false);
}
