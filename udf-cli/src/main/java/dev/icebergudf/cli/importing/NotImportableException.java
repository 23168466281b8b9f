package dev.icebergudf.cli.importing;

/** A statement cannot become a source. The message says why. */
final class NotImportableException extends Exception {
  NotImportableException(String why) {
    super(why);
  }
}
