package dev.icebergudf.cli;

import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.cli.importing.Importer;
import dev.icebergudf.cli.importing.NewSource;
import dev.icebergudf.cli.importing.SparkOnDemand;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Turn an engine's own CREATE FUNCTION statements into sources.")
final class ImportCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "A script of SQL, or a Databricks notebook as .sql or .py.")
  private List<Path> files;

  @Option(
      names = "--dialect",
      paramLabel = "trino|spark",
      required = true,
      description = "The engine.")
  private Dialect dialect;

  @Option(
      names = "--into",
      paramLabel = "FOLDER",
      required = true,
      description = "The library. It is made if it is missing, and no file in it is changed.")
  private Path folder;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      defaultValue = "default",
      description = "For a function whose name has none. Default: ${DEFAULT-VALUE}.")
  private String namespace;

  @Mixin private Warnings warnings = new Warnings();

  @Override
  protected void run(PrintWriter out) throws IOException {
    Importer.Plan plan;
    try (Parsers parsers = new Parsers(warnings::progress);
        SparkOnDemand spark = new SparkOnDemand(warnings::progress)) {
      plan = Importer.plan(parsers, dialect, files, DottedNames.parse(namespace), folder, spark);
    }
    plan.report().notTaken().forEach(warnings);
    plan.report().notes().forEach(note -> warnings.note(note.toString()));
    warnings.failIfStrict();
    if (plan.sources().isEmpty()) {
      throw new IllegalStateException("no function could be imported");
    }
    int written = 0;
    for (NewSource source : plan.sources()) {
      if (!source.isThere()) {
        source.write();
        out.println("create " + Printable.line(source.file()));
        written++;
      }
    }
    int others = plan.report().otherStatements();
    out.println(
        "%s created, %s already there, %s not taken."
            .formatted(
                written, plan.sources().size() - written, plan.report().functionsNotTaken()));
    if (others > 0) {
      out.println(
          others == 1
              ? "1 other statement was passed over."
              : others + " other statements were passed over.");
    }
  }
}
