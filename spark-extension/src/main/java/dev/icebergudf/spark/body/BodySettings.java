package dev.icebergudf.spark.body;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.internal.SQLConf;

/** The SQL settings that a body is parsed and analyzed under: Spark's defaults, in ANSI mode. */
final class BodySettings {
  private static final String SQL_SETTINGS = "spark.sql.";

  /**
   * What a body takes from its caller says how tables are reached, or whether a feature may be
   * used, and never what SQL means.
   */
  private static final List<String> INHERITED_PREFIXES =
      List.of(
          "spark.sql.analyzer.maxIterations",
          "spark.sql.catalog.",
          "spark.sql.geospatial.enabled",
          "spark.sql.hive.",
          "spark.sql.iceberg.",
          "spark.sql.maven.",
          "spark.sql.redaction.",
          "spark.sql.runSQLOnFiles",
          "spark.sql.sources.",
          "spark.sql.timeType.enabled",
          "spark.sql.timestampNanosTypes.enabled",
          "spark.sql.view.maxNestedViewDepth");

  /** Each level of a query that uses a constant parameter takes the analyzer a few more passes. */
  private static final int MIN_PASSES = 1_000;

  private BodySettings() {}

  /** Those of a caller's settings that apply in a body, with its time zone. */
  static Map<String, String> inheritedFrom(SQLConf caller) {
    return ImmutableMap.<String, String>builder()
        .putAll(Maps.filterKeys(Scala.map(caller.getAllConfs()), BodySettings::isInherited))
        // Where it is not set, it is the JVM's, which can change.
        .put(SQLConf.SESSION_LOCAL_TIMEZONE().key(), caller.sessionLocalTimeZone())
        .buildKeepingLast();
  }

  private static boolean isInherited(String key) {
    return !key.startsWith(SQL_SETTINGS)
        || SQLConf.isStaticConfigKey(key)
        || INHERITED_PREFIXES.stream().anyMatch(key::startsWith);
  }

  static SQLConf of(ResolvedCall call, Map<String, String> inherited) {
    SQLConf settings = new SQLConf();
    inherited.forEach(settings::setConfString);
    settings.setConfString(
        SQLConf.ANALYZER_MAX_ITERATIONS().key(),
        String.valueOf(Math.max(settings.analyzerMaxIterations(), MIN_PASSES)));

    String ansi = SQLConf.ANSI_ENABLED().key();
    String mode = call.function().loaded().metadata().properties().getOrDefault(ansi, "true");
    try {
      settings.setConfString(ansi, mode);
    } catch (IllegalArgumentException e) {
      throw call.overload()
          .unsupported("its property %s must be true or false, not \"%s\"".formatted(ansi, mode));
    }
    return settings;
  }
}
