package dev.icebergudf.server.http;

/** A request whose path or query is malformed. */
final class BadRequestException extends RuntimeException {
  BadRequestException(String message) {
    super(message);
  }
}
