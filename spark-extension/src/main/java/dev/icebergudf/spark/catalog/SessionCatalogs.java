package dev.icebergudf.spark.catalog;

import static java.util.stream.Collectors.toMap;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * What a session's settings say of its catalogs. Where the application's own settings lock a
 * catalog, those are read in place of the session's, so that SET cannot swap a function under a
 * view.
 */
public final class SessionCatalogs {
  static final String SESSION_CATALOG = "spark_catalog";

  private static final String CATALOGS = "spark.sql.catalog.";
  private static final Pattern OWN_SETTING =
      Pattern.compile(
          Pattern.quote(CATALOGS) + "([^.]+)" + Pattern.quote("." + CatalogSettings.OWN) + ".*");

  private final SparkSession session;

  public SessionCatalogs(SparkSession session) {
    this.session = session;
  }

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
    Map<String, String> all =
        isLocked(catalog)
            ? Stream.of(application().getAll()).collect(toMap(Tuple2::_1, Tuple2::_2))
            : Scala.map(session.sessionState().conf().getAllConfs());
    return CatalogSettings.of(catalog, CatalogSettings.under(CATALOGS + catalog + ".", all));
  }

  /**
   * Whether a key is that of one of our settings, and setting it in a session would have no effect.
   */
  public boolean isLockedSetting(String key) {
    Matcher setting = OWN_SETTING.matcher(key);
    return setting.matches() && isLocked(setting.group(1));
  }

  private boolean isLocked(String catalog) {
    String key = CATALOGS + catalog + "." + CatalogSettings.OWN + CatalogSettings.LOCKED;
    return CatalogSettings.isOn(application().get(key, "false"));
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
