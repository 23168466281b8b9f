package dev.icebergudf.it.rules;

import dev.icebergudf.sandbox.result.Result;
import java.util.Map;
import java.util.function.BiFunction;

/** Runs generated statements in an engine, with the tables and settings that they need. */
final class StatementRunner {
  /** Every key is in both columns, and one is repeated. */
  static final String CALLERS =
      """
      SELECT * FROM (VALUES (1, 1, 2), (2, 1, NULL), (3, 2, 1), (4, 3, 3), (5, 0, 2), (6, NULL, 1), \
      (7, 2, 0)) AS t(id, k, v)""";

  private static final String TYPED_CALLERS =
      "SELECT id, k, v, " + KeyType.columns() + " FROM (" + CALLERS + ") t";

  /** Each would change what some body means, and none changes what a call site means. */
  private static final Map<String, String> LEGACY_SETTINGS =
      Map.of(
          "spark.sql.ansi.enabled", "false",
          "spark.sql.legacy.setopsPrecedence.enabled", "true",
          "spark.sql.legacy.parser.havingWithoutGroupByAsWhere", "true");

  private final Session engine;
  private final String callers;
  private final String target;
  private final String view;
  private boolean targetIsFresh;

  StatementRunner(Session engine) {
    this.engine = engine;
    callers = engine.own("callers");
    target = engine.own("target");
    view = engine.own("calls");
    if (engine.hasTables()) {
      engine.run("CREATE TABLE " + callers + " AS " + TYPED_CALLERS);
    }
  }

  /** The statement's SQL, with each call spelled as given. */
  String sql(GeneratedStatement statement, BiFunction<QueryFunction, String, String> call) {
    boolean inline = statement.inlineCallers() || !engine.hasTables();
    return statement
        .spell(statement.sql(), call)
        .replace("$callers", inline ? "(" + TYPED_CALLERS + ")" : callers)
        .replace("$target.", target.substring(target.lastIndexOf('.') + 1) + ".")
        .replace("$target", target);
  }

  /** Gives the rows of the statement, or of the table that it writes. */
  Result run(GeneratedStatement statement, String sql) {
    Map<String, String> settings =
        statement.legacySession() && !engine.isTrino() ? LEGACY_SETTINGS : Map.of();
    settings.forEach((name, value) -> engine.run("SET " + name + "=" + value));
    try {
      return switch (statement.site().use()) {
        case QUERY -> engine.attempt(sql);
        case VIEW ->
            thenRead(engine.attempt("CREATE OR REPLACE VIEW " + view + " AS " + sql), view);
        case WRITE -> write(sql);
      };
    } finally {
      settings.keySet().forEach(name -> engine.run("RESET " + name));
    }
  }

  private Result write(String sql) {
    if (!targetIsFresh) {
      engine.run("CREATE OR REPLACE TABLE " + target + " AS " + CALLERS);
    }
    Result written = engine.attempt(sql);
    targetIsFresh = written instanceof Result.Failure;
    return thenRead(written, target);
  }

  private Result thenRead(Result written, String name) {
    return written instanceof Result.Failure ? written : engine.attempt("SELECT * FROM " + name);
  }
}
