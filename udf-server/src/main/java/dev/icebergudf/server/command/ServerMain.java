package dev.icebergudf.server.command;

import picocli.CommandLine.Command;

/** The program of the server's own archive, which is {@code iceberg-udf serve} by another name. */
@Command(
    name = "iceberg-udf-server",
    mixinStandardHelpOptions = true,
    versionProvider = CommandRunner.Version.class)
public final class ServerMain extends ServeCommand {
  public static void main(String[] args) {
    CommandRunner.runAndExit(new ServerMain(), args);
  }
}
