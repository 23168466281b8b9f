package dev.icebergudf.spark.catalog;

import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * What a session's settings say of its catalogs. A catalog that the application defines is locked:
 * the application's settings are read in place of the session's, so that SET cannot swap a function
 * under a view. Only the cache's settings stay the session's.
 */
public record SessionCatalogs(SparkSession session) {
  static final String SESSION_CATALOG = "spark_catalog";

  private static final String CATALOGS = "spark.sql.catalog.";
  private static final Pattern OWN_SETTING =
      Pattern.compile(
          Pattern.quote(CATALOGS) + "([^.]+)" + Pattern.quote("." + CatalogSettings.OWN) + "(.*)");

  private static final List<String> FREE_SETTINGS =
      CacheSettings.NAMES.stream().map(CatalogSettings.OWN::concat).toList();

  /** Whether Spark has such a catalog. Asking Spark itself would connect to it. */
  boolean isCatalog(String name) {
    return name.equalsIgnoreCase(SESSION_CATALOG) || !get(name, "").isEmpty();
  }

  boolean isIceberg(String catalog) {
    return get(catalog, "").contains(".iceberg.spark.") || isPolaris(catalog);
  }

  /**
   * Whether a catalog is Iceberg's REST catalog, or names a server for its functions, and has them
   * on.
   */
  boolean hasFunctions(String catalog) {
    String own = "." + CatalogSettings.OWN;
    return CatalogSettings.isOn(get(catalog, own + CatalogSettings.ENABLED))
        && (!get(catalog, own + CatalogSettings.URI).isEmpty()
            || get(catalog, ".type").equalsIgnoreCase("rest")
            || get(catalog, ".catalog-impl").equals(restCatalogClass())
            || isPolaris(catalog));
  }

  /** Polaris's catalog wraps Iceberg's, and always makes that a REST catalog. */
  private boolean isPolaris(String catalog) {
    return get(catalog, "").equals("org.apache.polaris.spark.SparkCatalog");
  }

  /** In two parts, so that shading does not take it for a name of the relocated class. */
  private static String restCatalogClass() {
    return String.join(".", "org.apache", "iceberg.rest.RESTCatalog");
  }

  CatalogSettings settings(String catalog) {
    String prefix = CATALOGS + catalog + ".";
    Map<String, String> written =
        CatalogSettings.under(prefix, Scala.map(session.sessionState().conf().getAllConfs()));
    if (isLocked(catalog)) {
      written.keySet().retainAll(FREE_SETTINGS);
      for (Tuple2<String, String> setting : application().getAllWithPrefix(prefix)) {
        written.putIfAbsent(setting._1(), setting._2());
      }
    }
    return CatalogSettings.of(catalog, written);
  }

  /**
   * Whether a key is that of one of our settings, and setting it in a session would have no effect.
   */
  public boolean isLockedSetting(String key) {
    Matcher setting = OWN_SETTING.matcher(key);
    return setting.matches()
        && isLocked(setting.group(1))
        && !CacheSettings.NAMES.contains(setting.group(2));
  }

  private boolean isLocked(String catalog) {
    String own = CATALOGS + catalog + "." + CatalogSettings.OWN;
    boolean isDefined =
        application().contains(CATALOGS + catalog)
            || application().contains(own + CatalogSettings.URI);
    return CatalogSettings.isOn(
        application().get(own + CatalogSettings.LOCKED, String.valueOf(isDefined)));
  }

  /** The value of the key that has a suffix after a catalog's name, or else an empty one. */
  private String get(String catalog, String suffix) {
    String key = CATALOGS + catalog + suffix;
    return isLocked(catalog)
        ? application().get(key, "")
        : session.sessionState().conf().getConfString(key, "");
  }

  private SparkConf application() {
    return session.sparkContext().conf();
  }
}
