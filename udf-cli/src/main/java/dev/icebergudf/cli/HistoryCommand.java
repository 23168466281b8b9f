package dev.icebergudf.cli;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.server.command.StoreOption;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Change.Operation;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Print every change to a function, oldest first.")
final class HistoryCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "A dotted name, such as fin.eu.vat.")
  private String name;

  @Mixin private StoreOption store = new StoreOption();

  @Override
  protected void run(PrintWriter out) throws IOException {
    List<Timeline.Entry> entries;
    try (FunctionStore opened = store.location().open()) {
      entries = new Timeline(opened, FunctionIdentifier.parse(name)).entries();
    }
    for (Timeline.Entry entry : entries) {
      Change change = entry.change();
      String heading = Timestamps.format(change.time()) + "  " + change.operation();
      if (change.operation() == Operation.ROLLBACK) {
        Change restored = entries.get(change.reference().orElseThrow() - 1).change();
        heading += " to " + Timestamps.format(restored.time());
      }
      List<String> details = new ArrayList<>();
      change.attribution().author().ifPresent(author -> details.add("by " + author));
      change.attribution().message().stream()
          .flatMap(String::lines)
          .forEach(line -> details.add(("> " + line).strip()));
      details.addAll(entry.details());
      print(out, heading + (change.number() == entries.size() ? "  (current)" : ""), details);
    }
  }
}
