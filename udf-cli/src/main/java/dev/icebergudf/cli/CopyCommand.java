package dev.icebergudf.cli;

import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.server.location.StoreCopy;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.StoreException;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "copy",
    description = "Copy a store, with its history, to a new store or over an earlier copy.")
final class CopyCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "FROM", description = "A folder, or s3://bucket/prefix.")
  private String from;

  @Parameters(index = "1", paramLabel = "TO", description = "A folder, or s3://bucket/prefix.")
  private String to;

  @Override
  protected void run(PrintWriter out) throws IOException {
    StoreCopy.Result result = StoreCopy.copy(StoreLocation.parse(from), StoreLocation.parse(to));
    for (String warning : result.warnings()) {
      commandLine().getErr().println("warning: " + Printable.line(warning));
    }
    String counts = "%s copied, %s unchanged".formatted(result.copied(), result.unchanged());
    if (result.incomplete() > 0) {
      out.println("%s, %s incomplete.".formatted(counts, result.incomplete()));
      throw new StoreException(
          to + " is not a whole copy: mend the files that the warnings name, and copy again");
    }
    out.println(counts + ".");
  }
}
