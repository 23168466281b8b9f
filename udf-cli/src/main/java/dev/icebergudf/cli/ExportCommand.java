package dev.icebergudf.cli;

import dev.icebergudf.cli.exporting.ExportOptions;
import dev.icebergudf.cli.exporting.Exporter;
import dev.icebergudf.cli.exporting.Script;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.command.Subcommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Print a library as an engine's own CREATE FUNCTION statements.")
final class ExportCommand extends Subcommand {
  @Parameters(paramLabel = "FOLDER", description = "Holds <namespace>/<name>.yaml or .json.")
  private Path folder;

  @Option(
      names = "--dialect",
      paramLabel = "trino|spark",
      required = true,
      description = "The engine.")
  private Dialect dialect;

  @Option(
      names = "--catalog",
      paramLabel = "NAME",
      description =
          "The catalog that is to hold the functions. Default: Spark's current one, or Trino's default function schema.")
  private @Nullable String catalog;

  @Option(
      names = "--table-catalog",
      paramLabel = "NAME",
      description =
          "The catalog of the tables that the bodies read, in whose name they call the library. Default: that of the functions.")
  private @Nullable String tableCatalog;

  @Option(
      names = "--reveal",
      description = "Print secure functions too. The engine will show their bodies.")
  private boolean reveal;

  @Mixin private Warnings warnings = new Warnings();

  @Override
  protected void run(PrintWriter out) throws IOException {
    List<SourceFile> sources = Sources.read(folder, warnings);
    ExportOptions options =
        new ExportOptions(
            dialect, Optional.ofNullable(catalog), Optional.ofNullable(tableCatalog), reveal);
    Script script;
    try (Parsers parsers = new Parsers(warnings::progress)) {
      script = Exporter.export(parsers, sources, options);
    }
    script.leftOut().forEach(warnings);
    script.notes().forEach(warnings::note);
    warnings.failIfStrict();
    if (script.written() == 0) {
      throw new IllegalStateException("no function could be exported");
    }
    out.println(String.join(";\n\n", script.statements()) + ";");
    warnings.progress(
        "Overloads: %s exported, %s left out."
            .formatted(script.written(), script.leftOut().size()));
  }
}
