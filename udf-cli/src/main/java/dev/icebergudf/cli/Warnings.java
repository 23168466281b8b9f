package dev.icebergudf.cli;

import dev.icebergudf.cli.source.Problem;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a command's warnings, and under {@code --strict} makes them a failure. */
@SuppressWarnings("NullAway.Init")
final class Warnings implements Consumer<Problem> {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--strict", description = "Fail if there is a warning.")
  private boolean strict;

  private final Set<Problem> printed = new HashSet<>();

  @Override
  public void accept(Problem warning) {
    if (printed.add(warning)) {
      command.commandLine().getErr().println("warning: " + warning);
    }
  }

  void failIfStrict() {
    if (strict && !printed.isEmpty()) {
      String count = printed.size() == 1 ? "1 warning" : printed.size() + " warnings";
      throw new IllegalStateException("found " + count + ", and --strict allows none");
    }
  }
}
