package dev.icebergudf.server.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icebergudf.server.store.FailedWriteException;
import dev.icebergudf.text.Printable;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Runs a command, which fails by throwing an exception whose message is written for the user. */
public final class CommandRunner {
  /** Answers {@code --version} with the name of the program and its release. */
  public static final class Version implements IVersionProvider {
    @Spec private CommandSpec spec;

    @Override
    public String[] getVersion() {
      return new String[] {
        spec.root().name() + " " + getClass().getPackage().getImplementationVersion()
      };
    }
  }

  private CommandRunner() {}

  /** Runs a command on the standard streams, and ends the process with its status. */
  public static void runAndExit(Object command, String... args) {
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    try {
      System.exit(run(command, new PrintWriter(System.out, true, UTF_8), err, args));
    } catch (OutOfMemoryError e) {
      err.println(
          "error: the input needs more memory than the %s MB that Java has; give it more, as with JAVA_TOOL_OPTIONS=-Xmx2g"
              .formatted(Runtime.getRuntime().maxMemory() >> 20));
      System.exit(ExitCode.SOFTWARE);
    }
  }

  /** Runs a command, and returns its exit status. */
  public static int run(Object command, PrintWriter out, PrintWriter err, String... args) {
    int status =
        new CommandLine(command)
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, failed, parsed) -> {
                  Printable.lines("error: " + reason(failure)).forEach(err::println);
                  return ExitCode.SOFTWARE;
                })
            .execute(args);
    out.flush();
    err.flush();
    return status;
  }

  /** The JDK's file exceptions often carry a path and no reason, which this adds. */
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
