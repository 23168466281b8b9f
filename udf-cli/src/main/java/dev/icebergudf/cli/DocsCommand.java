package dev.icebergudf.cli;

import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.site.Site;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.text.Printable;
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

@Command(name = "docs", description = "Write a library as a static site, with search.")
final class DocsCommand extends Subcommand {
  @Parameters(paramLabel = "FOLDER", description = "Holds <namespace>/<name>.yaml or .json.")
  private Path folder;

  @Option(
      names = "--into",
      paramLabel = "FOLDER",
      required = true,
      description = "Where the site goes. An earlier site there is replaced, and other files stay.")
  private Path into;

  @Option(
      names = "--store",
      paramLabel = "STORE",
      description = "A folder, or s3://bucket/prefix, from which to show each function's history.")
  private @Nullable String store;

  @Option(names = "--no-parse", description = "Start no parser, and so show no calls.")
  private boolean noParse;

  @Mixin private Warnings warnings = new Warnings();

  @Override
  protected void run(PrintWriter out) throws IOException {
    List<SourceFile> sources = Sources.read(folder, warnings);
    Site site;
    try (Parsers parsers =
        noParse ? Parsers.none("--no-parse was given") : new Parsers(warnings::progress)) {
      site = read(sources, parsers);
    }
    warnings.failIfStrict();
    int removed = site.writeTo(into);
    out.println(
        Printable.line(
            "Pages: %s written, %s removed. Open %s"
                .formatted(sources.size(), removed, Site.indexIn(into))));
  }

  private Site read(List<SourceFile> sources, Parsers parsers) throws IOException {
    if (store == null) {
      return Site.of(sources, Optional.empty(), parsers, warnings);
    }
    StoreLocation location = StoreLocation.parse(store);
    if (location.contains(new StoreLocation.Folder(into))) {
      throw new IllegalArgumentException(
          "--into " + into + " lies in the store; give a folder outside it");
    }
    try (FunctionStore opened = location.open()) {
      return Site.of(sources, Optional.of(opened.contents()), parsers, warnings);
    }
  }
}
