package dev.icebergudf.cli;

import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.server.store.Attribution;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.text.Printable;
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

  @Option(
      names = "--dry-run",
      description = "Print what would change, with a diff of the SQL, and write nothing.")
  private boolean dryRun;

  @Option(names = "--allow-exposure", description = "Let a secure function stop being secure.")
  private boolean allowExposure;

  @Mixin private AttributionOptions attribution = new AttributionOptions();

  @Mixin private Warnings warnings = new Warnings();

  @Override
  void run(PrintWriter out) throws IOException {
    Attribution by = attribution.attribution();
    try (FunctionStore store = function.openStore();
        Reviewer reviewer = new Reviewer(warnings, dryRun)) {
      Timeline timeline = reviewer.watch(Timeline.of(store, function.identifier()));
      if (allowExposure) {
        timeline = timeline.allowingExposure();
      }
      Optional<Timeline.Entry> restored =
          time == null ? Optional.of(timeline.stepBack(by)) : timeline.restore(time, by);
      if (restored.isEmpty()) {
        out.println(Printable.line(function.identifier()) + " is already as it was then.");
        return;
      }
      String verb = dryRun ? "roll back " : "Rolled back ";
      String when = Timestamps.format(restored.get().change().time());
      print(out, verb + function.identifier() + " to " + when, restored.get().details());
      if (dryRun) {
        reviewer.endDryRun(out);
      }
    }
  }
}
