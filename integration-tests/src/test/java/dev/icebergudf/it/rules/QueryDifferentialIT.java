package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.engines.Result;
import dev.icebergudf.it.rules.QueryPrograms.Arguments;
import dev.icebergudf.it.rules.QueryPrograms.Function;
import dev.icebergudf.it.rules.QueryPrograms.Text;
import dev.icebergudf.testing.FunctionDraft;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.assertj.core.api.SoftAssertions;

/**
 * Generated lookups and lateral calls give, for each row, what the same call gives with that row's
 * values as constants. They are refused only where the SQL written out is.
 */
class QueryDifferentialIT {
  /**
   * Two queries for the same rows of an ID and a result.
   *
   * @param ofColumns takes a call on the columns of {@code p}
   * @param ofConstants takes one probe's ID, and a call on its values
   */
  private record Position(String ofColumns, String ofConstants) {}

  private static final List<Position> SCALAR_POSITIONS =
      List.of(
          new Position("SELECT id, %s FROM lake.shop.probes p", "SELECT %s, %s"),
          new Position("SELECT id FROM lake.shop.probes p WHERE %s > 0", "SELECT %s WHERE %s > 0"),
          new Position("SELECT id, max(%s) FROM lake.shop.probes p GROUP BY id", "SELECT %s, %s"));
  private static final List<Position> TABLE_POSITIONS =
      List.of(
          new Position(
              "SELECT id, r FROM lake.shop.probes p, LATERAL (SELECT * FROM %s u) t",
              "SELECT %s, r FROM %s u"),
          new Position(
              "SELECT id, r FROM lake.shop.probes p LEFT JOIN LATERAL (SELECT * FROM %s u) t ON true",
              "SELECT id, r FROM (SELECT %s AS id) p LEFT JOIN %s u ON true"),
          new Position(
              "SELECT id, (SELECT count(*) FROM %s u) FROM lake.shop.probes p",
              "SELECT %s, count(*) FROM %s u"));

  private final Random random = new Random(Seeded.SEED);
  private final QueryPrograms programs = new QueryPrograms(random);
  private int answered;

  @OnBothEngines
  @SideBySide
  void eachRowGetsWhatConstantsGet(Session sql) {
    List<List<Object>> probes = sql.run("SELECT id, k, v FROM lake.shop.probes").rows();
    SoftAssertions softly = new SoftAssertions();
    int rounds = 2 * Seeded.ROUNDS;
    for (int round = 0; round < rounds; round++) {
      Function function = programs.next(round % 2 == 1);
      define(sql, function);
      softly.check(() -> check(sql, function, probes));
    }
    softly.assertAll();
    assertThat(answered).as("calls that gave rows").isGreaterThan(rounds / 2);
  }

  private static void define(Session sql, Function function) {
    FunctionDraft draft =
        sql.define(
            "%s.%s(%s) %s"
                .formatted(
                    QueryPrograms.NAMESPACE,
                    function.name(),
                    QueryPrograms.PARAMETERS,
                    function.table() ? "table<r:long>" : "long"));
    (function.strict() ? draft.strict() : draft).is(function.definition());
  }

  private void check(Session sql, Function function, List<List<Object>> probes) {
    List<Position> positions = function.table() ? TABLE_POSITIONS : SCALAR_POSITIONS;
    Position position = positions.get(random.nextInt(positions.size()));
    Text first = programs.operand();
    Text second = programs.operand();
    Text call =
        row ->
            function.call(
                "lake.", new Arguments(first.with(row), second.with(row), row.writtenOut()));

    String called = position.ofColumns().formatted(call.with(new Arguments("p.k", "p.v", false)));
    String writtenOut =
        position.ofColumns().formatted(call.with(new Arguments("p.k", "p.v", true)));
    Optional<Result.Rows> rows = sql.assertAsWrittenOut(function.name(), called, writtenOut);
    if (rows.isPresent()) {
      answered++;
      String ofConstants =
          probes.stream()
              .map(
                  probe ->
                      position
                          .ofConstants()
                          .formatted(
                              probe.get(0),
                              call.with(
                                  new Arguments(
                                      constant(probe.get(1)), constant(probe.get(2)), false))))
              .collect(joining(") UNION ALL (", "(", ")"));
      assertThat(rows.get().rows())
          .as("seed %d: %s%nwhich is %s", Seeded.SEED, called, writtenOut)
          .containsExactlyInAnyOrderElementsOf(sql.run(ofConstants).rows());
    }
  }

  private static String constant(Object value) {
    return "CAST(" + value + " AS int)";
  }
}
