package dev.icebergudf.cli.testing.verifier;

import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.source.OverloadNotes;

/**
 * How hard the verifier tries.
 *
 * @param inputs how many to generate for each routine
 * @param seed varies the random ones
 * @param allowsWaiver whether a definition may accept {@code engines-differ}, and with it any
 *     difference at all
 */
public record VerifierConfig(int inputs, long seed, boolean allowsWaiver) {
  public static final VerifierConfig TEST = new VerifierConfig(200, 0, true);

  /** Its inputs include those of {@link #TEST}, so a translation that is written passes that. */
  public static final VerifierConfig TRANSLATE = new VerifierConfig(400, 0, false);

  /** Whether a definition's engines need not agree. */
  public boolean isWaivedBy(OverloadNotes notes) {
    return allowsWaiver && notes.accepts(Finding.ENGINES_DIFFER);
  }
}
