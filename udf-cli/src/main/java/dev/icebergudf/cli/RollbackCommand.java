package dev.icebergudf.cli;

import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.cli.store.Attribution;
import dev.icebergudf.cli.store.FunctionStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "rollback", description = "Return a function to an earlier state, or undo a drop.")
final class RollbackCommand extends Subcommand {
  @Mixin private StoredFunction function = new StoredFunction();

  @Option(
      names = "--to",
      paramLabel = "TIMESTAMP",
      converter = Timestamps.class,
      description = "A time as history prints it, or epoch milliseconds. Default: one step back.")
  private @Nullable Instant time;

  @Mixin private AttributionOptions attribution = new AttributionOptions();

  @Override
  void run(PrintWriter out) throws IOException {
    Attribution by = attribution.attribution();
    Optional<Timeline.Entry> restored;
    try (FunctionStore store = function.openStore()) {
      Timeline timeline = Timeline.of(store, function.identifier());
      restored = time == null ? Optional.of(timeline.stepBack(by)) : timeline.restore(time, by);
    }
    if (restored.isEmpty()) {
      out.println(function.identifier() + " is already as it was then.");
      return;
    }
    String when = Timestamps.format(restored.get().change().time());
    print(out, "Rolled back " + function.identifier() + " to " + when, restored.get().details());
  }
}
