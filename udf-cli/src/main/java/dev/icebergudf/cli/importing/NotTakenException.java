package dev.icebergudf.cli.importing;

/** A statement cannot become a source. The message says why. */
final class NotTakenException extends Exception {
  NotTakenException(String why) {
    super(why);
  }
}
