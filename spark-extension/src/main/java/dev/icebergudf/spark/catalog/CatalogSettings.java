package dev.icebergudf.spark.catalog;

import com.google.common.base.Preconditions;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.resolve.ResolutionSettings;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.spark.internal.config.ConfigReader;

/**
 * What {@code spark.sql.catalog.<name>.*} says about a catalog's functions.
 *
 * @param own the settings under {@code udf.}, without that prefix
 * @param rest the properties of the REST client
 */
record CatalogSettings(String catalog, Map<String, String> own, Map<String, String> rest) {
  static final String OWN = "udf.";
  static final String URI = "uri";
  static final String ENABLED = "enabled";
  static final String LOCKED = "locked";

  private static final Set<String> SWITCHES = Set.of(ENABLED, LOCKED);

  /** Takes the settings that follow a catalog's name. */
  static CatalogSettings of(String catalog, Map<String, String> written) {
    Map<String, String> all = new HashMap<>(written);
    // As for the table catalog, a value may hold ${env:NAME} or ${system:name}.
    ConfigReader references = new ConfigReader(Map.copyOf(all));
    all.replaceAll((key, value) -> references.substitute(value));

    Map<String, String> own = under(OWN, all);
    Map<String, String> rest = new HashMap<>();
    if (!own.containsKey(URI)) {
      rest.putAll(Maps.filterKeys(all, key -> !key.startsWith(OWN)));
    }
    rest.putAll(own);
    rest.keySet().removeAll(Sets.union(ResolutionSettings.KEYS, CacheSettings.NAMES));
    rest.keySet().removeAll(SWITCHES);
    return new CatalogSettings(catalog, Map.copyOf(own), Map.copyOf(rest));
  }

  /** Until a call is made, any value but false counts as true. */
  static boolean isOn(String value) {
    return !value.strip().equalsIgnoreCase("false");
  }

  void checkSwitches() {
    for (String name : SWITCHES) {
      String value = own.getOrDefault(name, "false");
      Preconditions.checkArgument(
          !isOn(value) || value.strip().equalsIgnoreCase("true"),
          "%s must be true or false, not \"%s\"",
          name,
          value);
    }
  }

  /** The settings whose keys have a prefix, without it. */
  static Map<String, String> under(String prefix, Map<String, String> settings) {
    Map<String, String> found = new HashMap<>();
    settings.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    return found;
  }

  /** The name alone, since the settings hold credentials. */
  @Override
  public String toString() {
    return catalog;
  }
}
