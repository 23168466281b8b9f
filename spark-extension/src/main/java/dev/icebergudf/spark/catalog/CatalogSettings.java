package dev.icebergudf.spark.catalog;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.resolve.ResolutionSettings;
import dev.icebergudf.spark.catalyst.Scala;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.internal.config.ConfigReader;
import org.apache.spark.sql.internal.SQLConf;

/**
 * What {@code spark.sql.catalog.<name>.*} says about a catalog's functions.
 *
 * @param own the settings under {@code udf.}, without that prefix
 * @param rest the properties of the REST client
 */
record CatalogSettings(String catalog, Map<String, String> own, Map<String, String> rest) {
  static final String SESSION_CATALOG = "spark_catalog";

  private static final String CATALOGS = "spark.sql.catalog.";
  private static final String OWN = "udf.";
  private static final String URI = "uri";

  /** Whether Spark has such a catalog. Asking Spark itself would connect to it. */
  static boolean isCatalog(SQLConf conf, String name) {
    return name.equalsIgnoreCase(SESSION_CATALOG) || conf.contains(CATALOGS + name);
  }

  static boolean isIceberg(SQLConf conf, String catalog) {
    return conf.getConfString(CATALOGS + catalog, "").contains(".iceberg.spark.");
  }

  /** Whether a catalog is Iceberg's REST catalog, or names a server for its functions. */
  static boolean hasFunctions(SQLConf conf, String catalog) {
    String prefix = CATALOGS + catalog + ".";
    return conf.contains(prefix + OWN + URI)
        || conf.getConfString(prefix + "type", "").equalsIgnoreCase("rest")
        || conf.getConfString(prefix + "catalog-impl", "").equals(restCatalogClass());
  }

  /** In two parts, so that shading does not take it for a name of the relocated class. */
  private static String restCatalogClass() {
    return String.join(".", "org.apache", "iceberg.rest.RESTCatalog");
  }

  static CatalogSettings read(SQLConf conf, String catalog) {
    Map<String, String> all = under(CATALOGS + catalog + ".", Scala.map(conf.getAllConfs()));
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
    return new CatalogSettings(catalog, Map.copyOf(own), Map.copyOf(rest));
  }

  private static Map<String, String> under(String prefix, Map<String, String> settings) {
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
