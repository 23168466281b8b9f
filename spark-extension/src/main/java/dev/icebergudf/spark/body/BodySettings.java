package dev.icebergudf.spark.body;

import java.util.List;
import org.apache.spark.sql.internal.SQLConf;

/** The SQL settings that a body is parsed and analyzed under. */
final class BodySettings {
  /** Settings that change how SQL text reads. A body reads the same for every caller. */
  private static final List<String> LEFT_AT_DEFAULT =
      List.of(
          "spark.sql.ansi.doubleQuotedIdentifiers",
          "spark.sql.ansi.enforceReservedKeywords",
          "spark.sql.caseSensitive",
          "spark.sql.groupByAliases",
          "spark.sql.groupByOrdinal",
          "spark.sql.orderByOrdinal",
          "spark.sql.parser.escapedStringLiterals",
          "spark.sql.parser.quotedRegexColumnNames",
          "spark.sql.timestampType");

  /** Each level of a query that uses a constant parameter takes the analyzer a few more passes. */
  private static final int MIN_PASSES = 1_000;

  private BodySettings() {}

  /** The caller's settings, but for those that a body must not depend on or the function pins. */
  static SQLConf of(ResolvedCall call) {
    SQLConf settings = SQLConf.get().clone();
    // Unsetting a deprecated setting logs a warning, even if it was never set.
    LEFT_AT_DEFAULT.stream().filter(settings::contains).forEach(settings::unsetConf);
    settings.setConfString(
        SQLConf.ANALYZER_MAX_ITERATIONS().key(),
        String.valueOf(Math.max(settings.analyzerMaxIterations(), MIN_PASSES)));
    String ansi = SQLConf.ANSI_ENABLED().key();
    String pinned = call.function().loaded().metadata().properties().get(ansi);
    if (pinned != null) {
      try {
        settings.setConfString(ansi, pinned);
      } catch (IllegalArgumentException e) {
        throw call.overload()
            .unsupported(
                "its property %s must be true or false, not \"%s\"".formatted(ansi, pinned));
      }
    }
    return settings;
  }
}
