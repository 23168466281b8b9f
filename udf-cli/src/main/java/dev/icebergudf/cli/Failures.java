package dev.icebergudf.cli;

import dev.icebergudf.server.store.FailedWriteException;
import dev.icebergudf.text.Printable;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Puts a failure into words. The JDK's file exceptions often carry a path and no reason. */
final class Failures {
  private Failures() {}

  /** One or more lines, with no character that would steer a terminal. */
  static String describe(Throwable failure) {
    return String.join("\n", Printable.lines(reason(failure)));
  }

  private static String reason(Throwable failure) {
    if (failure instanceof UncheckedIOException && failure.getCause() != null) {
      return reason(failure.getCause());
    }
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    if (failure instanceof FailedWriteException && failure.getCause() != null) {
      return reason(failure.getCause()) + "\n" + message;
    }
    if (failure instanceof NoSuchFileException) {
      return message + ": no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return message + ": permission denied";
    }
    if (failure instanceof FileSystemLoopException) {
      return message + ": links to a folder that holds it";
    }
    if (failure instanceof NotDirectoryException || failure instanceof FileAlreadyExistsException) {
      return message + ": is in the way, and is not a folder";
    }
    return message;
  }
}
