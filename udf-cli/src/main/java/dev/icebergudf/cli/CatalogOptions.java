package dev.icebergudf.cli;

import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.cache.FunctionCache;
import dev.icebergudf.cache.QueryFunctions;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.rest.RestFunctionCatalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.CatalogProperties;
import picocli.CommandLine.Option;

/** The options that reach a REST catalog. */
final class CatalogOptions {
  @Option(names = "--uri", paramLabel = "URI", required = true, description = "A REST catalog.")
  private String uri;

  // Not a map, since picocli would print a malformed value, and it may be a secret.
  @Option(
      names = "--property",
      paramLabel = "KEY=VALUE",
      description = "An Iceberg catalog property, such as credential, token or warehouse.")
  private List<String> settings = new ArrayList<>();

  /** Reads functions as the engines do, so that a name finds here what it finds in a query. */
  <T> T read(Function<QueryFunctions, T> reader) {
    FunctionCatalog catalog = RestFunctionCatalog.create(properties());
    try (FunctionCache cache = new FunctionCache(uri, catalog, CacheSettings.from(Map.of()))) {
      return reader.apply(cache.newQuery());
    }
  }

  Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>();
    for (String setting : settings) {
      int equals = setting.indexOf('=');
      if (equals < 1) {
        throw new IllegalArgumentException("Each --property must be KEY=VALUE");
      }
      properties.put(setting.substring(0, equals), setting.substring(equals + 1));
    }
    properties.put(CatalogProperties.URI, uri);
    return properties;
  }
}
