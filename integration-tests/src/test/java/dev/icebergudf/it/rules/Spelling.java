package dev.icebergudf.it.rules;

import dev.icebergudf.cli.engines.EngineKind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The three things that tests write once for both engines: {@code fn.} for the catalog of
 * functions, {@code TABLE{call}} for a table function, and {@code ARRAY{items}}.
 */
final class Spelling {
  private static final Pattern INNERMOST = Pattern.compile("(TABLE|ARRAY)\\{([^{}]*)}");

  private Spelling() {}

  static String of(String sql, EngineKind engine) {
    Matcher matcher = INNERMOST.matcher(sql);
    if (!matcher.find()) {
      return sql.replaceAll("\\bfn\\.", engine.functionCatalog() + ".");
    }
    return of(
        matcher.replaceAll(
            match -> Matcher.quoteReplacement(spell(match.group(1), match.group(2), engine))),
        engine);
  }

  /** Leaves a body alone unless its dialect is an engine's. */
  static String ofBody(String dialect, String sql) {
    for (EngineKind engine : EngineKind.values()) {
      if (engine.dialect().equals(dialect)) {
        return of(sql, engine);
      }
    }
    return sql;
  }

  private static String spell(String keyword, String content, EngineKind engine) {
    if (keyword.equals("TABLE")) {
      return engine.relation(content);
    }
    return engine == EngineKind.TRINO ? "ARRAY[" + content + "]" : "array(" + content + ")";
  }
}
