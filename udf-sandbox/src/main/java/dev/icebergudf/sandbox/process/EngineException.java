package dev.icebergudf.sandbox.process;

/** An engine could not be fetched, started or reached. The message is written for the user. */
public final class EngineException extends RuntimeException {
  public EngineException(String message) {
    super(message);
  }

  public EngineException(String message, Throwable cause) {
    super(message, cause);
  }
}
