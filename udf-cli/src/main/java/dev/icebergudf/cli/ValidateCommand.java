package dev.icebergudf.cli;

import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.server.command.Subcommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Check function sources and metadata files.")
final class ValidateCommand extends Subcommand {
  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "A function's .yaml, a metadata .json, or a folder of them.")
  private List<Path> paths = List.of();

  @Mixin private Warnings warnings = new Warnings();

  @Override
  protected void run(PrintWriter out) throws IOException {
    int files = Sources.validate(paths, warnings);
    warnings.failIfStrict();
    out.println(files == 1 ? "1 file is valid." : files + " files are valid.");
  }
}
