package dev.icebergudf.trinozip;

/** A zip could not be built, or failed its check. The message is written for the user. */
final class TrinoZipException extends RuntimeException {
  TrinoZipException(String message) {
    super(message);
  }

  TrinoZipException(String message, Throwable cause) {
    super(message, cause);
  }
}
