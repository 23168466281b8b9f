package dev.icebergudf.cli;

import dev.icebergudf.cli.review.Findings;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.text.Printable;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a command's warnings, and under {@code --strict} makes them a failure. */
final class Warnings implements Consumer<Problem>, Findings {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--strict", description = "Fail if there is a warning.")
  private boolean strict;

  private final Set<String> printed = new HashSet<>();
  private final Set<String> noted = new HashSet<>();

  @Override
  public void accept(Problem warning) {
    if (printed.add(warning.toString())) {
      ("warning: " + warning).lines().forEach(this::progress);
    }
  }

  @Override
  public void warn(String line) {
    if (printed.add(line)) {
      progress("warning: " + line);
    }
  }

  @Override
  public void note(String line) {
    if (noted.add(line)) {
      progress("note: " + line);
    }
  }

  void progress(String line) {
    command.commandLine().getErr().println(Printable.line(line));
  }

  /** Starts afresh, so that a warning that still holds is printed again. */
  void forget() {
    printed.clear();
  }

  boolean isStrict() {
    return strict;
  }

  void failIfStrict() {
    if (strict && !printed.isEmpty()) {
      String count = printed.size() == 1 ? "1 warning" : printed.size() + " warnings";
      throw new IllegalStateException("found " + count + ", and --strict allows none");
    }
  }
}
