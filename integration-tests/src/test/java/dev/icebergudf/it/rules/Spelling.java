package dev.icebergudf.it.rules;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets a test write an array once for both engines, as {@code ARRAY{items}}. */
final class Spelling {
  private static final Pattern INNERMOST = Pattern.compile("ARRAY\\{([^{}]*)}");

  private Spelling() {}

  static String of(String sql, Dialect engine) {
    Matcher matcher = INNERMOST.matcher(sql);
    return matcher.find()
        ? of(matcher.replaceAll(engine == Dialect.TRINO ? "ARRAY[$1]" : "array($1)"), engine)
        : sql;
  }

  /** Leaves a body alone unless its dialect is an engine's. */
  static String ofBody(String dialect, String sql) {
    for (Dialect engine : Dialect.values()) {
      if (engine.toString().equals(dialect)) {
        return of(sql, engine);
      }
    }
    return sql;
  }
}
