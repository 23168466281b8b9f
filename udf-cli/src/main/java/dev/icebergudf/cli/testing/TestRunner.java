package dev.icebergudf.cli.testing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.engines.Calls;
import dev.icebergudf.cli.testing.engines.LostEngineException;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.LetterCase;
import dev.icebergudf.text.Printable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the test cases of one routine in one engine. A statement costs more than a call does, so the
 * tests that expect an answer share one for their calls, and another for what they expect. If
 * either fails, each test runs alone, so that the failure is its own.
 */
record TestRunner(Session session, SourceFile source, Routine routine, SourceParser parser) {
  /** More calls of a body that reads tables could pass Trino's limit on a query's stages. */
  private static final int MAX_BATCH_SIZE = 10;

  /** Gives a result for each case, in order. The source's set-up runs first, unless it has. */
  List<TestResult> run(List<TestCase> cases) {
    Optional<TestResult> obstacle = setUp();
    if (obstacle.isPresent()) {
      return Collections.nCopies(cases.size(), obstacle.get());
    }
    IdentityHashMap<TestCase, TestResult> results = new IdentityHashMap<>();
    Multimaps.index(cases, TestCase::user)
        .asMap()
        .forEach(
            (user, some) ->
                Streams.forEachPair(
                    some.stream(),
                    Session.asUser(List.of(session), user, () -> runAll(some)).stream(),
                    results::put));
    return cases.stream().map(each -> requireNonNull(results.get(each))).toList();
  }

  private List<TestResult> runAll(Collection<TestCase> cases) {
    List<FunctionTest> answered =
        cases.stream().flatMap(each -> each.test().stream()).filter(this::hasAnswer).toList();
    Deque<TestResult> answers = new ArrayDeque<>();
    Lists.partition(answered, MAX_BATCH_SIZE).forEach(batch -> answers.addAll(runBatch(batch)));
    List<TestResult> results = new ArrayList<>();
    for (TestCase each : cases) {
      results.add(
          each.test().filter(this::hasAnswer).isPresent()
              ? answers.remove()
              : runWithoutAnswer(each));
    }
    return results;
  }

  /** Gives the result of every case if none can run. */
  private Optional<TestResult> setUp() {
    if (routine.sql(dialect()).isEmpty()) {
      return Optional.of(TestResult.skipped("no " + dialect() + " body", false));
    }
    if (!source.setup().isEmpty() && !session.release().hasTables()) {
      return Optional.of(
          TestResult.skipped(session.release() + " runs here without tables", false));
    }
    return session.setUp(source).map(TestResult::failed);
  }

  private List<TestResult> runBatch(List<FunctionTest> tests) {
    try {
      Result calls = session.run(callsOf(tests));
      if (calls instanceof Result.Failure failure) {
        return runEachAlone(tests, "the call failed: " + explain(failure.message()));
      }
      List<SourceSql> cells =
          tests.stream().flatMap(test -> test.expected().cells().stream()).toList();
      if (cells.isEmpty()) {
        return compare(tests, (Result.Rows) calls, List.of());
      }
      // All cells go in one row, where the engine does not convert them to a common type.
      Result values = session.run("SELECT (" + String.join("\n), (", texts(cells)) + "\n)");
      return values instanceof Result.Failure failure
          ? runEachAlone(tests, "'expect' cannot be computed: " + failure.message())
          : compare(tests, (Result.Rows) calls, ((Result.Rows) values).rows().get(0));
    } catch (LostEngineException e) {
      return runEachAlone(tests, e.getMessage());
    }
  }

  /** A test that was already alone fails with the batch's error. */
  private List<TestResult> runEachAlone(List<FunctionTest> tests, String error) {
    return tests.size() == 1
        ? List.of(TestResult.failed(error))
        : tests.stream().flatMap(test -> runBatch(List.of(test)).stream()).toList();
  }

  /** A scalar's calls give a column each. A table function's rows start with their test's index. */
  private String callsOf(List<FunctionTest> tests) {
    List<String> calls =
        tests.stream()
            .map(test -> Calls.call(routine, dialect(), texts(test.arguments())))
            .toList();
    return routine.isTableFunction()
        ? IntStream.range(0, calls.size())
            .mapToObj(i -> "SELECT %s, * FROM TABLE(%s)".formatted(i, calls.get(i)))
            .collect(joining("\nUNION ALL "))
        : "SELECT " + String.join(", ", calls);
  }

  private CallResult answerOf(int test, Result.Rows calls) {
    return routine.isTableFunction()
        ? new CallResult.Rows(
            calls.rows().stream()
                .filter(row -> Objects.equals(row.get(0), (long) test))
                .map(row -> row.subList(1, row.size()))
                .toList())
        : new CallResult.Value(calls.rows().get(0).get(test));
  }

  private List<TestResult> compare(
      List<FunctionTest> tests, Result.Rows calls, List<@Nullable Object> cells) {
    int width = routine.isTableFunction() ? calls.columns().size() - 1 : 1;
    List<TestResult> results = new ArrayList<>();
    int start = 0;
    for (FunctionTest test : tests) {
      int end = start + test.expected().cells().size();
      CallResult expected =
          CallResult.of(routine, Lists.partition(cells.subList(start, end), width));
      results.add(TestResult.compare(expected, answerOf(results.size(), calls), test.tolerance()));
      start = end;
    }
    return results;
  }

  private boolean hasAnswer(FunctionTest test) {
    return !(test.expected() instanceof FunctionTest.Failure) && missingText(test).isEmpty();
  }

  /** A body must compile even if its case has no test, or no text for this engine. */
  private TestResult runWithoutAnswer(TestCase testCase) {
    Optional<SourceSql> missing = testCase.test().flatMap(this::missingText);
    try {
      if (testCase.test().isPresent() && missing.isEmpty()) {
        FunctionTest test = testCase.test().get();
        // A body that does not compile fails on any call, which is not what the test means.
        return compileError(texts(test.arguments())).orElseGet(() -> expectError(test));
      }
      return compileError(Calls.placeholders(routine))
          .or(
              () ->
                  missing.map(
                      sql ->
                          TestResult.skipped(
                              "line %s has no %s text".formatted(sql.line(), dialect()), true)))
          .orElse(TestResult.COMPILED);
    } catch (LostEngineException e) {
      return TestResult.failed(e.getMessage());
    }
  }

  private TestResult expectError(FunctionTest test) {
    Optional<String> text = errorText(test).flatMap(sql -> sql.in(dialect().toString()));
    String expected =
        "expected an error"
            + text.map(part -> " that says '" + Printable.line(part) + "'").orElse("");
    Result actual = session.run(Calls.query(routine, dialect(), texts(test.arguments())));
    if (actual instanceof Result.Rows rows) {
      return TestResult.failed(expected + "\nbut got  " + CallResult.of(routine, rows.rows()));
    }
    String message = ((Result.Failure) actual).message();
    return LetterCase.fold(message).contains(LetterCase.fold(text.orElse("")))
        ? TestResult.PASSED
        : TestResult.failed(expected + "\nbut the error is: " + explain(message));
  }

  private Optional<TestResult> compileError(List<String> arguments) {
    return session
        .compileError(routine, arguments)
        .map(why -> TestResult.failed("the body does not compile: " + explain(why)));
  }

  private String explain(String error) {
    return new BodyErrors(parser, routine, dialect()).explain(error);
  }

  private Optional<SourceSql> missingText(FunctionTest test) {
    return Stream.concat(test.expressions().stream(), errorText(test).stream())
        .filter(sql -> sql.in(dialect().toString()).isEmpty())
        .findFirst();
  }

  private static Optional<SourceSql> errorText(FunctionTest test) {
    return test.expected() instanceof FunctionTest.Failure error
        ? error.message()
        : Optional.empty();
  }

  private List<String> texts(List<SourceSql> sql) {
    return SourceSql.allIn(dialect().toString(), sql);
  }

  private Dialect dialect() {
    return session.dialect();
  }
}
