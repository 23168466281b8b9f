package dev.icebergudf.cli;

import dev.icebergudf.server.command.CommandRunner;
import dev.icebergudf.server.command.ServeCommand;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code iceberg-udf} command. */
@Command(
    name = "iceberg-udf",
    description = "Write, test, publish and serve Apache Iceberg SQL functions.",
    mixinStandardHelpOptions = true,
    versionProvider = CommandRunner.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      DemoCommand.class,
      ValidateCommand.class,
      TestCommand.class,
      TranslateCommand.class,
      PublishCommand.class,
      CallersCommand.class,
      HistoryCommand.class,
      RollbackCommand.class,
      DropCommand.class,
      CopyCommand.class,
      ServeCommand.class,
      ListCommand.class,
      ShowCommand.class,
      DocsCommand.class,
      ImportCommand.class,
      ExportCommand.class,
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    CommandRunner.runAndExit(new Main(), args);
  }

  /** Runs one command in this process, and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return CommandRunner.run(new Main(), out, err, args);
  }
}
