package dev.icebergudf.cli;

import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.cli.store.FunctionStore;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "drop", description = "Stop serving a function. Its files are kept.")
final class DropCommand extends Subcommand {
  @Mixin private StoredFunction function = new StoredFunction();

  @Mixin private AttributionOptions attribution = new AttributionOptions();

  @Override
  void run(PrintWriter out) throws IOException {
    try (FunctionStore store = function.openStore()) {
      Timeline.of(store, function.identifier()).drop(attribution.attribution());
    }
    out.println("Dropped " + function.identifier() + ". rollback brings it back.");
  }
}
