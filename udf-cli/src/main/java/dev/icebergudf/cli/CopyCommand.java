package dev.icebergudf.cli;

import dev.icebergudf.cli.store.FunctionStore;
import dev.icebergudf.cli.store.StoreCopy;
import dev.icebergudf.cli.store.StoreLocation;
import dev.icebergudf.cli.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "copy",
    description = "Copy a store, with its history, to a new store or over an earlier copy.")
@SuppressWarnings("NullAway.Init")
final class CopyCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "FROM", description = "A folder, or s3://bucket/prefix.")
  private String from;

  @Parameters(index = "1", paramLabel = "TO", description = "A folder, or s3://bucket/prefix.")
  private String to;

  @Override
  void run(PrintWriter out) throws IOException {
    StoreCopy.Result result;
    try (FunctionStore source = StoreLocation.parse(from).open();
        FunctionStore target = StoreLocation.parse(to).openOrNew()) {
      result = StoreCopy.copy(source, target);
    }
    for (String file : result.missingFiles()) {
      commandLine()
          .getErr()
          .println("warning: " + Printable.line(file) + " is missing, so the copy lacks it too");
    }
    out.println("%s copied, %s unchanged.".formatted(result.copied(), result.unchanged()));
  }
}
