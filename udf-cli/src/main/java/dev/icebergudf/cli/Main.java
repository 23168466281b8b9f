package dev.icebergudf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/**
 * The {@code iceberg-udf} command. A subcommand prints to its {@link CommandLine#getOut()}, and
 * fails by throwing an exception whose message is written for the user.
 */
@Command(
    name = "iceberg-udf",
    description = "Write, test, publish and serve Apache Iceberg SQL functions.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      DemoCommand.class,
      ValidateCommand.class,
      TestCommand.class,
      PublishCommand.class,
      HistoryCommand.class,
      RollbackCommand.class,
      DropCommand.class,
      CopyCommand.class,
      ServeCommand.class,
      ListCommand.class,
      ShowCommand.class,
      ImportCommand.class,
      ExportCommand.class,
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    try {
      System.exit(run(new PrintWriter(System.out, true, UTF_8), err, args));
    } catch (OutOfMemoryError e) {
      err.println(
          "error: the input needs more memory than the %s MB that Java has; give it more, as with JAVA_TOOL_OPTIONS=-Xmx2g"
              .formatted(Runtime.getRuntime().maxMemory() >> 20));
      System.exit(ExitCode.SOFTWARE);
    }
  }

  /** Runs one command in this process, and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    int status =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  err.println("error: " + Failures.describe(failure));
                  return ExitCode.SOFTWARE;
                })
            .execute(args);
    out.flush();
    err.flush();
    return status;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"iceberg-udf " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
