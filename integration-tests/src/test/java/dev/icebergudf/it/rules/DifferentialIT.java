package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.icebergudf.it.rules.Programs.Scalar;
import dev.icebergudf.it.rules.Programs.Term;
import dev.icebergudf.testing.FunctionDraft;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Generated bodies and calls give the rows that {@link Programs} computes in Java. */
class DifferentialIT {
  private static final String PARAMETERS = "a:int,b:int,x:int,noise:int";
  private static final List<Integer> VALUES = Arrays.asList(null, 0, -4, 5);

  private final Random random = new Random(Seeded.SEED);
  private final List<Map<String, Integer>> rows = new ArrayList<>();

  @OnBothEngines
  @SideBySide
  void enginesAgreeWithTheReference(Session sql) {
    String table = createTable(sql, "inputs");
    List<Scalar> functions = publishFunctions(sql);
    Programs queries = new Programs(random, functions, "lake.generated.", false);
    Programs bodies = new Programs(random, functions, "", true);
    for (int round = 0; round < Seeded.ROUNDS; round++) {
      checkScalars(sql, table, queries);
      String name = "rows%d_%s".formatted(round, sql.dialect().toString());
      checkTableFunction(sql, name, table, bodies.bounded(2), queries.constant());
    }
  }

  @OnBothEngines
  @Tag("slow")
  @Tag("routines")
  void trinosRoutinesAgreeWithTheReference(Session sql) {
    assumeTrue(sql.isTrino(), "Spark has no routines");
    String table = createTable(sql, "routine_inputs");
    String prefix = Platform.ROUTINES_CATALOG + ".generated.";
    Programs queries = new Programs(random, publishFunctions(sql), prefix, false);
    for (int round = 0; round < Seeded.ROUNDS; round++) {
      checkScalars(sql, table, queries);
    }
  }

  private void checkScalars(Session sql, String table, Programs queries) {
    List<Term> columns = Stream.generate(() -> queries.call(2)).limit(4).toList();
    String select = columns.stream().map(Term::sql).collect(joining(", "));
    check(
        sql,
        "SELECT %s FROM %s ORDER BY id".formatted(select, table),
        rows.stream().map(row -> columns.stream().map(term -> term.in(row)).toList()));

    Term filter = queries.call(1);
    check(
        sql,
        "SELECT id FROM %s WHERE %s > 0 ORDER BY id".formatted(table, filter.sql()),
        rows.stream()
            .filter(row -> filter.in(row) != null && filter.in(row) > 0)
            .map(row -> List.of(row.get("id"))));
  }

  /** The body's table has no {@code b}, so that name is the parameter, and the others columns. */
  private void checkTableFunction(Session sql, String name, String table, Term body, Term b) {
    sql.define("generated." + name + "(" + PARAMETERS + ") table<id:int,result:int>")
        .is(
            "SELECT id, %s FROM (SELECT id, a, x FROM %s) t WHERE %s.a < %<s.x"
                .formatted(body.sql(), table, name));
    check(
        sql,
        "SELECT result FROM TABLE(lake.generated.%s(70, %s, 90, 1 + 2)) ORDER BY id"
            .formatted(name, b.sql()),
        rows.stream()
            .map(
                row -> {
                  Map<String, Integer> scope = new HashMap<>(row);
                  scope.put("b", b.in(Map.of()));
                  return Arrays.asList(body.in(scope));
                }));
  }

  private static void check(Session sql, String query, Stream<List<Integer>> expected) {
    assertThat(sql.run(query).rows())
        .as("seed %d: %s", Seeded.SEED, query)
        .hasToString(expected.toList().toString());
  }

  /** One row for each combination of the values. */
  private String createTable(Session sql, String name) {
    IntStream.range(0, 64)
        .forEach(
            id -> {
              Map<String, Integer> row = new HashMap<>(Map.of("id", id));
              for (int i = 0; i < Programs.NAMES.size(); i++) {
                row.put(Programs.NAMES.get(i), VALUES.get((id >> (2 * i)) % 4));
              }
              rows.add(row);
            });
    String values =
        rows.stream()
            .map(
                row ->
                    "(%s, %s, %s, %s)"
                        .formatted(row.get("id"), row.get("a"), row.get("b"), row.get("x")))
            .collect(joining(", "));
    String query = "SELECT * FROM (VALUES %s) AS t(id, a, b, x)".formatted(values);
    if (!sql.hasTables()) {
      return SharedTables.standIn(query);
    }
    String table = sql.own(name);
    sql.run("CREATE TABLE " + table + " AS " + query);
    return table;
  }

  /** Three layers, each of which may call those below it. */
  private List<Scalar> publishFunctions(Session sql) {
    List<Scalar> functions = new ArrayList<>();
    for (int layer = 0; layer < 3; layer++) {
      Programs bodies = new Programs(random, functions, "", true);
      for (int i = 0; i < 8; i++) {
        Scalar function =
            new Scalar("f" + functions.size(), random.nextInt(4) == 0, bodies.bounded(2));
        FunctionDraft draft =
            sql.define("generated." + function.name() + "(" + PARAMETERS + ") int");
        (function.strict() ? draft.strict() : draft).is(function.body().sql());
        functions.add(function);
      }
    }
    return functions;
  }
}
