package dev.icebergudf.cli.translate.pattern;

/** A pattern holds something that cannot be written for the other engine. The message names it. */
public final class UnsupportedPatternException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnsupportedPatternException(String construct) {
    super(construct);
  }
}
