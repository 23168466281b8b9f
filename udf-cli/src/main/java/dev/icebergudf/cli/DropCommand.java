package dev.icebergudf.cli;

import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "drop", description = "Stop serving a function. Its files are kept.")
final class DropCommand extends Subcommand {
  @Mixin private StoredFunction function = new StoredFunction();

  @Option(names = "--dry-run", description = "Print who calls it and its SQL, and write nothing.")
  private boolean dryRun;

  @Mixin private AttributionOptions attribution = new AttributionOptions();

  @Mixin private Warnings warnings = new Warnings();

  @Override
  void run(PrintWriter out) throws IOException {
    try (FunctionStore store = function.openStore();
        Reviewer reviewer = new Reviewer(warnings, dryRun)) {
      reviewer.watch(Timeline.of(store, function.identifier())).drop(attribution.attribution());
      String name = Printable.line(function.identifier());
      if (dryRun) {
        out.println("drop " + name);
        reviewer.endDryRun(out);
      } else {
        out.println("Dropped " + name + ". rollback brings it back.");
      }
    }
  }
}
