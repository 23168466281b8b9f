package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.it.rules.CallSite.Use;
import dev.icebergudf.sandbox.result.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * Says what a generated statement must give. The engine is asked once what each function gives on
 * every constant key. Those answers then stand in for the calls, and H2 runs the rest.
 */
final class Oracle implements AutoCloseable {
  private static final String TARGET = "target";

  private final Function<String, Result> engine;
  private final String callers;
  private final Handle h2 = Jdbi.open("jdbc:h2:mem:;IGNORE_CATALOGS=TRUE");
  private final Map<String, List<List<Object>>> answers = new HashMap<>();

  /** Takes a way to ask the engine, and a query for the rows of the callers. */
  Oracle(Function<String, Result> engine, String callers) {
    this.engine = engine;
    this.callers = callers;
    h2.execute("CREATE SCHEMA shop");
    h2.execute("CREATE TABLE shop.items AS " + SharedTables.ITEMS);
    h2.execute("CREATE TABLE callers AS " + callers);
  }

  /** The SQL for the place of a key in {@link KeyType#KEYS}. */
  static String index(String key) {
    return "coalesce((" + key + ") + 1, 0)";
  }

  /** Calls a function on every key, and gives the engine's error if it fails. */
  Optional<Result.Failure> learn(QueryFunction function) {
    return switch (engine.apply(onConstants(function))) {
      case Result.Failure failure -> Optional.of(failure);
      case Result.Rows rows -> {
        answers.put(function.name(), rows.rows());
        yield Optional.empty();
      }
    };
  }

  boolean knows(QueryFunction function) {
    return answers.containsKey(function.name());
  }

  static String onConstants(QueryFunction function) {
    IntFunction<String> call = index -> function.call(KeyType.KEYS.get(index));
    return function.isTable()
        ? forEachKey(
            index -> "SELECT %d, r, s FROM %s u".formatted(index, call.apply(index)), " UNION ALL ")
        : "SELECT " + forEachKey(call, ", ");
  }

  /** The rows of the statement, or of the table that it writes. */
  List<List<Object>> expected(GeneratedStatement statement) {
    String sql =
        statement
            .spell(statement.reference(), this::standIn)
            .replace("$callers", "callers")
            .replace("$target", TARGET);
    if (statement.site().use() != Use.WRITE) {
      return query(sql);
    }
    h2.execute("DROP TABLE IF EXISTS " + TARGET);
    h2.execute("CREATE TABLE " + TARGET + " AS " + callers);
    h2.execute(sql);
    return query("SELECT * FROM " + TARGET);
  }

  /** A scalar's answers as an expression, or a table function's answers for all keys. */
  private String standIn(QueryFunction function, String key) {
    List<List<Object>> rows = answers.get(function.name());
    if (function.isTable()) {
      // VALUES needs a row, so it starts with one that no key has.
      return rows.stream()
          .map(row -> ", (%s, %s, %s)".formatted(row.toArray()))
          .collect(joining("", "(SELECT * FROM (VALUES (-1, 0, 0)", ") AS answers(p, r, s))"));
    }
    return "CAST(CASE %s %s END AS %s)"
        .formatted(
            index(key),
            forEachKey(
                index -> "WHEN %d THEN %s".formatted(index, rows.getFirst().get(index)), " "),
            function.isCondition() ? "boolean" : "int");
  }

  private static String forEachKey(IntFunction<String> text, String separator) {
    return IntStream.range(0, KeyType.KEYS.size()).mapToObj(text).collect(joining(separator));
  }

  private List<List<Object>> query(String sql) {
    return h2.createQuery(sql)
        .map(
            (result, context) -> {
              List<Object> row = new ArrayList<>();
              for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                row.add(result.getObject(column));
              }
              return row;
            })
        .list();
  }

  @Override
  public void close() {
    h2.close();
  }
}
