package dev.icebergudf.cli.exporting;

/** An engine's own functions cannot do what an overload does. The message says why. */
final class NotExportableException extends Exception {
  NotExportableException(String why) {
    super(why);
  }
}
