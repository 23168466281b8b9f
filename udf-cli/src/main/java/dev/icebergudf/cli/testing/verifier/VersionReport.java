package dev.icebergudf.cli.testing.verifier;

import java.util.List;

/**
 * How a routine's answers differ from those of its published version.
 *
 * @param summary such as "1 of 200 changed". It holds no text of the user's.
 */
public record VersionReport(Outcome outcome, String summary, List<ChangedCall> calls) {
  /** For what has no two versions to compare. */
  public static final VersionReport NONE = new VersionReport(Outcome.UNCHANGED, "", List.of());

  /** Where two engines have different outcomes, the later one counts. */
  public enum Outcome {
    UNCHANGED,
    NOT_COMPARED,
    CHANGED
  }

  /** A call, and the lines that give its result in each version. */
  public record ChangedCall(String call, List<String> results) {}

  static VersionReport notCompared(String why) {
    return new VersionReport(Outcome.NOT_COMPARED, "not compared (" + why + ")", List.of());
  }
}
