package dev.icebergudf.cli;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.cli.publish.WriteOptions;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "drop", description = "Stop serving a function. Its files are kept.")
final class DropCommand extends WriteCommand {
  @Parameters(paramLabel = "NAME", description = "A dotted name, such as fin.eu.vat.")
  private String name;

  @Override
  protected void run(PrintWriter out) throws IOException {
    FunctionIdentifier function = FunctionIdentifier.parse(name);
    try (FunctionStore opened = store.location().open();
        Parsers parsers = new Parsers(warnings::progress)) {
      WriteOptions options = options(callerReview(parsers), true, false);
      Edit edit = new Timeline(opened, function).drop(options);
      print(
          out,
          dryRun ? "drop " + function : "Dropped " + function + ". rollback brings it back.",
          edit);
      finish(out);
    }
  }
}
