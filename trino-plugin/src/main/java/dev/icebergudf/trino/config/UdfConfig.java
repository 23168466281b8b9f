package dev.icebergudf.trino.config;

import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.resolve.ResolutionSettings;
import dev.icebergudf.trino.shim.PluginBuild;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A catalog's properties file.
 *
 * @param tableCatalog the Trino catalog in which a body's {@code t} and {@code ns.t} are found
 * @param inline whether the inliner writes calls out in full, or Trino runs them as routines
 */
public record UdfConfig(
    RestConfig rest,
    CacheSettings cache,
    ResolutionSettings resolution,
    Optional<String> tableCatalog,
    boolean inline) {
  private static final String PREFIX = "iceberg-udf.";

  /** Throws {@link IllegalArgumentException}, naming a setting that is invalid or unknown. */
  public static UdfConfig from(Map<String, String> properties) {
    Settings settings = new Settings(properties);
    UdfConfig config =
        new UdfConfig(
            RestConfig.from(settings),
            CacheSettings.from(settings.takeAll(PREFIX, CacheSettings.NAMES)),
            ResolutionSettings.from(settings.takeAll(PREFIX, ResolutionSettings.KEYS), "trino"),
            settings.take(PREFIX + "table-catalog").map(name -> name.toLowerCase(Locale.ROOT)),
            settings.takeBoolean(PREFIX + "inline").orElse(PluginBuild.CURRENT.hasInliner()));
    settings.checkAllTaken();
    return config;
  }
}
