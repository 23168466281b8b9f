package dev.icebergudf.cli;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.cli.publish.WriteOptions;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rollback", description = "Return a function to an earlier state, or undo a drop.")
final class RollbackCommand extends WriteCommand {
  @Parameters(paramLabel = "NAME", description = "A dotted name, such as fin.eu.vat.")
  private String name;

  @Option(
      names = "--to",
      paramLabel = "TIMESTAMP",
      converter = Timestamps.class,
      description = "A time as history prints it, or epoch milliseconds. Default: one step back.")
  private @Nullable Instant time;

  @Option(names = "--allow-exposure", description = "Let a secure function stop being secure.")
  private boolean allowExposure;

  @Override
  protected void run(PrintWriter out) throws IOException {
    FunctionIdentifier function = FunctionIdentifier.parse(name);
    try (FunctionStore opened = store.location().open();
        Parsers parsers = new Parsers(warnings::progress)) {
      WriteOptions options = options(callerReview(parsers), true, allowExposure);
      Timeline timeline = new Timeline(opened, function);
      Optional<Timeline.Rollback> rollback =
          time == null ? Optional.of(timeline.stepBack(options)) : timeline.restore(time, options);
      if (rollback.isEmpty()) {
        out.println(Printable.line(function) + " is already as it was then.");
        return;
      }
      String verb = dryRun ? "roll back " : "Rolled back ";
      String when = Timestamps.format(rollback.get().restored().time());
      print(out, verb + function + " to " + when, rollback.get().edit());
      finish(out);
    }
  }
}
