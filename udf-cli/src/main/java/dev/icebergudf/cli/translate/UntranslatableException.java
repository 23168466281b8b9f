package dev.icebergudf.cli.translate;

/** Ends a translation from within a rule. {@link Draft#complete} turns it into a refusal. */
public final class UntranslatableException extends RuntimeException {
  private final String construct;
  private final int offset;

  /**
   * Refuses a part of the original.
   *
   * @param construct its name or its text, of which a refusal shows the start
   * @param offset where it starts in the body
   * @param reason the end of a sentence, such as {@code Trino has no such hash}
   */
  public UntranslatableException(String construct, int offset, String reason) {
    super(reason);
    this.construct = construct;
    this.offset = offset;
  }

  String construct() {
    return construct;
  }

  int offset() {
    return offset;
  }
}
