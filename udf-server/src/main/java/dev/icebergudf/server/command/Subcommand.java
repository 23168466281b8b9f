package dev.icebergudf.server.command;

import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that prints its result, and has succeeded unless it throws. */
public abstract class Subcommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  protected abstract void run(PrintWriter out) throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    run(commandLine().getOut());
    return ExitCode.OK;
  }

  protected final CommandLine commandLine() {
    return spec.commandLine();
  }

  protected static void print(PrintWriter out, String heading, List<String> details) {
    out.println(Printable.line(heading));
    details.forEach(detail -> out.println("  " + Printable.line(detail)));
  }
}
