package dev.icebergudf.cli.translate;

/** The sizes past which a body is refused. Below them, time and output grow linearly. */
public final class Limits {
  /** The characters of an original. */
  public static final int MAX_BODY_LENGTH = 50_000;

  /** The characters of a translation, without its indentation. */
  public static final int MAX_OUTPUT_LENGTH = 500_000;

  /** The levels of an original's tree, which a translator walks by recursion. */
  public static final int MAX_DEPTH = 200;

  /** Trino analyzes a lambda several times, so its time multiplies with each one inside another. */
  public static final int MAX_LAMBDA_DEPTH = 8;

  private Limits() {}
}
