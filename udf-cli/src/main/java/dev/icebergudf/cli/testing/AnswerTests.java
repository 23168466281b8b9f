package dev.icebergudf.cli.testing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.testing.rig.Answer;
import dev.icebergudf.cli.testing.rig.LostEngineException;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs those tests of an overload that expect an answer, in one engine. A statement costs more than
 * a call does, so the calls share one, and what they expect shares another. If either fails, each
 * test runs alone, so that the failure is its own.
 */
record AnswerTests(Session session, Target target) {
  /** More calls of a body that reads tables could pass Trino's limit on a query's stages. */
  private static final int MOST_TOGETHER = 10;

  /** Each test must have all its texts for the engine. */
  List<CheckResult> run(List<FunctionTest> tests) {
    return Lists.partition(tests, MOST_TOGETHER).stream()
        .flatMap(some -> runTogether(some).stream())
        .toList();
  }

  private List<CheckResult> runTogether(List<FunctionTest> tests) {
    try {
      Result calls = session.run(callsOf(tests));
      if (calls instanceof Result.Failure failure) {
        return failed(tests, "the call failed: " + failure.message());
      }
      List<SourceSql> cells =
          tests.stream().flatMap(test -> test.expected().cells().stream()).toList();
      if (cells.isEmpty()) {
        return compare(tests, (Result.Rows) calls, List.of());
      }
      // All cells go in one row, where the engine does not convert them to a common type.
      Result values =
          session.run(texts(cells).stream().collect(joining("\n), (", "SELECT (", "\n)")));
      return values instanceof Result.Failure failure
          ? failed(tests, "'expect' cannot be computed: " + failure.message())
          : compare(tests, (Result.Rows) calls, ((Result.Rows) values).rows().get(0));
    } catch (LostEngineException e) {
      return failed(tests, e.getMessage());
    }
  }

  private List<CheckResult> failed(List<FunctionTest> tests, String why) {
    return tests.size() == 1
        ? List.of(CheckResult.failed(why))
        : tests.stream().flatMap(test -> runTogether(List.of(test)).stream()).toList();
  }

  /** A scalar's calls give a column each. A table function's rows start with their test's index. */
  private String callsOf(List<FunctionTest> tests) {
    Dialect engine = session.dialect();
    List<String> calls =
        tests.stream().map(test -> target.call(engine, texts(test.arguments()))).toList();
    return target.isTable()
        ? IntStream.range(0, calls.size())
            .mapToObj(i -> "SELECT %s, * FROM TABLE(%s)".formatted(i, calls.get(i)))
            .collect(joining("\nUNION ALL "))
        : "SELECT " + String.join(", ", calls);
  }

  private List<List<@Nullable Object>> rowsOf(int test, Result.Rows calls) {
    return target.isTable()
        ? calls.rows().stream()
            .filter(row -> ((Number) requireNonNull(row.get(0))).intValue() == test)
            .map(row -> row.subList(1, row.size()))
            .toList()
        : List.of(calls.rows().get(0).subList(test, test + 1));
  }

  private List<CheckResult> compare(
      List<FunctionTest> tests, Result.Rows calls, List<@Nullable Object> expectedCells) {
    int width = target.isTable() ? calls.columns().size() - 1 : 1;
    List<CheckResult> results = new ArrayList<>();
    int start = 0;
    for (FunctionTest test : tests) {
      int end = start + test.expected().cells().size();
      results.add(
          CheckResult.compare(
              new Answer(
                  Lists.partition(expectedCells.subList(start, end), width), target.isTable()),
              new Answer(rowsOf(results.size(), calls), target.isTable()),
              test.tolerance()));
      start = end;
    }
    return results;
  }

  private List<String> texts(List<SourceSql> sql) {
    return SourceSql.allIn(session.dialect().toString(), sql);
  }
}
