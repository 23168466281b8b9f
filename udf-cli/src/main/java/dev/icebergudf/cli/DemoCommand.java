package dev.icebergudf.cli;

import dev.icebergudf.cli.demo.Demo;
import dev.icebergudf.server.command.Subcommand;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "Start Trino and Spark, and call the example functions from both.")
final class DemoCommand extends Subcommand {
  @Override
  protected void run(PrintWriter out) throws IOException {
    new Demo(out, commandLine().getErr()::println).run();
  }
}
