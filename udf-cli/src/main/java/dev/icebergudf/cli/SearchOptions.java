package dev.icebergudf.cli;

import dev.icebergudf.cli.callers.CatalogViews;
import dev.icebergudf.cli.callers.DbtManifest;
import dev.icebergudf.cli.callers.QuerySource;
import dev.icebergudf.cli.callers.SearchScope;
import dev.icebergudf.cli.callers.SqlFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The options that say where to look for callers, besides the store. */
final class SearchOptions {
  @ArgGroup(exclusive = false, heading = "To search a catalog's views for callers:%n")
  private @Nullable CatalogOptions catalog;

  @Option(
      names = "--sql",
      paramLabel = "FOLDER",
      description = "Search these scripts and notebooks for callers. May be repeated.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--dbt-manifest",
      paramLabel = "FILE",
      description = "Search this compiled manifest.json for callers. May be repeated.")
  private List<Path> manifests = new ArrayList<>();

  @Option(
      names = "--catalog",
      paramLabel = "NAME",
      description =
          "Count only calls in the catalog that engines know by this name. May be repeated. Default: any.")
  private List<String> catalogNames = new ArrayList<>();

  /** The properties of the REST catalog, if there is one. */
  Optional<Map<String, String>> catalogProperties() {
    return Optional.ofNullable(catalog).map(CatalogOptions::properties);
  }

  /** Throws if a folder or a file is missing. */
  SearchScope scope() throws IOException {
    List<QuerySource> sources = new ArrayList<>();
    catalogProperties().map(CatalogViews::new).ifPresent(sources::add);
    if (!folders.isEmpty()) {
      sources.add(new SqlFolders(folders));
    }
    for (Path manifest : manifests) {
      sources.add(new DbtManifest(manifest));
    }
    return new SearchScope(sources, catalogNames);
  }
}
