package dev.icebergudf.cli;

import dev.icebergudf.server.command.CommandRunner;
import dev.icebergudf.server.command.ServeCommand;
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
    CommandRunner.runAndExit(Main.class, args);
  }
}
