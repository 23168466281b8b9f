package dev.icebergudf.cli.exporting;

/** An engine's own functions cannot do what an overload does. The message says why. */
final class UnfitException extends Exception {
  UnfitException(String why) {
    super(why);
  }
}
