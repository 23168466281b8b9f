package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.it.rules.CallSite.Use;
import dev.icebergudf.it.rules.Tally.Outcome;
import dev.icebergudf.sandbox.result.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;

/**
 * A call on a column gives, for each row, what the same call gives on constants. A rare shape may
 * be refused instead, by the function's name and with no internal error. This test crosses each
 * {@link BodyKind}, {@link KeyType}, {@link CallSite} and {@link ArgumentKind} at random.
 */
@Tag("slow")
class QueryDifferentialIT {
  private static final int CALLS_OF_EACH_FUNCTION = 12;

  @OnBothEngines
  @SideBySide
  void eachRowGetsWhatConstantsGet(Session sql) {
    List<CallSite> sites =
        CallSite.ALL.stream()
            .filter(site -> site.engines().contains(sql.dialect()))
            .filter(site -> sql.hasTables() || site.use() == Use.QUERY)
            .toList();
    Tally tally =
        new Tally(
            "%s (-Ddifferential.seed=%d -Ddifferential.calls=%d)"
                .formatted(sql.release(), Seeded.SEED, Seeded.CALLS));
    Random random = new Random(Seeded.SEED);
    List<QueryFunction> functions =
        QueryFunctions.generate(random, Seeded.CALLS / CALLS_OF_EACH_FUNCTION);

    try (Oracle oracle = new Oracle(sql::attempt, StatementRunner.CALLERS)) {
      Verifier verifier = new Verifier(oracle, new StatementRunner(sql), tally);
      QueryFunctions.CALLEES.forEach(callee -> callee.define(sql));
      functions.forEach(function -> function.define(sql));
      List<QueryFunction> callable = new ArrayList<>(functions);
      callable.addAll(
          List.of(QueryFunctions.NEWEST, QueryFunctions.LARGEST, QueryFunctions.MATCHING));
      callable.forEach(verifier::learn);
      callable.removeIf(function -> !oracle.knows(function));

      StatementGenerator generator = new StatementGenerator(random, sites, callable);
      for (int i = 0; i < sites.size() || tally.calls() < Seeded.CALLS; i++) {
        verifier.verify(generator.next(i >= sites.size() && i % 3 == 0));
      }
    } finally {
      System.out.println(tally);
    }
    assertThat(tally.failures().size())
        .withFailMessage(() -> tally + "\n" + String.join("\n", tally.failures()))
        .isZero();
    // A slip in a template could get most statements refused, and so prove nothing.
    assertThat(tally.rightCalls()).as("%s", tally).isGreaterThan(tally.calls() / 3);
  }

  private record Verifier(Oracle oracle, StatementRunner runner, Tally tally) {
    void learn(QueryFunction function) {
      oracle
          .learn(function)
          .ifPresent(
              failure ->
                  tally.add(
                      Outcome.FAILED_ON_CONSTANTS,
                      0,
                      "%n  function: %s%n  sql: %s%n  got: %s"
                          .formatted(function, Oracle.onConstants(function), firstLine(failure))));
    }

    void verify(GeneratedStatement statement) {
      String sql = runner.sql(statement, QueryFunction::call);
      List<String> expected = sorted(oracle.expected(statement));
      Outcome outcome;
      Object actual;
      switch (runner.run(statement, sql)) {
        case Result.Rows rows -> {
          actual = sorted(rows.rows());
          outcome = actual.equals(expected) ? Outcome.RIGHT : Outcome.WRONG_ROWS;
        }
        case Result.Failure failure -> {
          actual = firstLine(failure);
          outcome = classify(statement, failure);
          if (!outcome.isFailure()) {
            tally.addRefusal(outcome, firstLine(failure));
          }
        }
      }
      tally.add(
          outcome,
          statement.arguments().size(),
          "%s%n  sql: %s%n  expected: %s%n  got: %s".formatted(statement, sql, expected, actual));
    }

    private Outcome classify(GeneratedStatement statement, Result.Failure failure) {
      boolean named =
          statement.functions().keySet().stream().anyMatch(firstLine(failure)::contains);
      if (named && !failure.internal() && !statement.isCommon()) {
        return Outcome.REFUSED;
      }
      if (runWithoutCalls(statement) instanceof Result.Failure control
          && (control.internal() || !failure.internal())) {
        return Outcome.UNSUPPORTED_SITE;
      }
      if (failure.internal()) {
        return Outcome.INTERNAL_ERROR;
      }
      return statement.isCommon() ? Outcome.REFUSED_THOUGH_COMMON : Outcome.REFUSED_WITHOUT_A_NAME;
    }

    /** The caller's own SQL may be at fault, as when it has {@code rand()} in Spark's DELETE. */
    private Result runWithoutCalls(GeneratedStatement statement) {
      String sql = runner.sql(statement, QueryFunction::argumentAlone);
      return runner.run(statement, sql.replace("FROM LATERAL", "FROM"));
    }

    /** Further down, a quoted query or plan could hold a function's name by chance. */
    private static String firstLine(Result.Failure failure) {
      return failure.message().lines().findFirst().orElse("");
    }

    private static List<String> sorted(List<List<Object>> rows) {
      return rows.stream().map(Object::toString).sorted().toList();
    }
  }
}
