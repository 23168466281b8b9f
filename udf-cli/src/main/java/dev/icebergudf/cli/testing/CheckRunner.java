package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.engines.Result;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.testing.CheckResult.Answer;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns checks into statements, and runs them in one engine. */
final class CheckRunner {
  private final Engine engine;
  private final EngineKind kind;

  CheckRunner(Engine engine) {
    this.engine = engine;
    this.kind = engine.kind();
  }

  /** Runs a source's set-up and then its checks, given a catalog with no tables. */
  List<CheckResult> run(SourceFile source) {
    List<Check> checks = Check.of(source);
    Optional<CheckResult> setUpFailure =
        source.setup().isEmpty() ? Optional.empty() : setUp(source);
    return checks.stream()
        .map(
            check ->
                hasBody(check)
                    ? setUpFailure.orElseGet(() -> run(check))
                    : CheckResult.skipped("no " + kind.dialect() + " body"))
        .toList();
  }

  private boolean hasBody(Check check) {
    return check.overload().currentVersion().sqlFor(kind.dialect()).isPresent();
  }

  private Optional<CheckResult> setUp(SourceFile source) {
    String schema = kind.schema(source.identifier().namespace());
    for (String statement : List.of("CREATE SCHEMA IF NOT EXISTS " + schema, "USE " + schema)) {
      if (engine.run(statement) instanceof Result.Failure failure) {
        return Optional.of(CheckResult.failed(statement + " failed: " + failure.message()));
      }
    }
    for (SourceSql statement : source.setup()) {
      Optional<Result> result =
          statement.in(kind.dialect()).map(CheckRunner::withoutSemicolon).map(engine::run);
      if (result.orElse(null) instanceof Result.Failure failure) {
        return Optional.of(
            CheckResult.failed(
                "the setup on line %s failed: %s".formatted(statement.line(), failure.message())));
      }
    }
    return Optional.empty();
  }

  private CheckResult run(Check check) {
    if (check.test().isEmpty()) {
      return compile(check);
    }
    FunctionTest test = check.test().get();
    List<SourceSql> expectedCells = cells(test.expected());
    Optional<SourceSql> missing =
        Stream.concat(test.arguments().stream(), expectedCells.stream())
            .filter(sql -> sql.in(kind.dialect()).isEmpty())
            .findFirst();
    if (missing.isPresent()) {
      // The body is there, so it must at least compile.
      CheckResult compiled = compile(check);
      return compiled.status() == CheckResult.Status.FAILED
          ? compiled
          : CheckResult.skipped(
              "line %s has no %s text".formatted(missing.get().line(), kind.dialect()));
    }

    Result actual = engine.run(call(check, texts(test.arguments())));
    if (actual instanceof Result.Failure failure) {
      return CheckResult.failed("the call failed: " + failure.message());
    }
    Result.Rows rows = (Result.Rows) actual;
    List<List<@Nullable Object>> expected = new ArrayList<>();
    if (!expectedCells.isEmpty()) {
      // All cells go in one row, where the engine does not convert them to a common type.
      Result cells =
          engine.run(texts(expectedCells).stream().collect(joining("\n), (", "SELECT (", "\n)")));
      if (cells instanceof Result.Failure failure) {
        return CheckResult.failed("'expect' cannot be computed: " + failure.message());
      }
      expected.addAll(Lists.partition(((Result.Rows) cells).rows().get(0), rows.columns().size()));
    }
    return CheckResult.compare(
        new Answer(expected, isTable(check)), new Answer(rows.rows(), isTable(check)));
  }

  /** Analyzes a call without running it. An integer is not NULL, since it may stand in a LIMIT. */
  private CheckResult compile(Check check) {
    List<String> arguments =
        check.overload().signature().stream()
            .map(type -> type == PrimitiveType.INT || type == PrimitiveType.LONG ? "1" : "NULL")
            .toList();
    String analyze =
        switch (kind) {
          case TRINO -> "EXPLAIN (TYPE VALIDATE) ";
          case SPARK -> "DESCRIBE QUERY ";
        };
    return engine.run(analyze + call(check, arguments)) instanceof Result.Failure failure
        ? CheckResult.failed("the body does not compile: " + failure.message())
        : CheckResult.passed();
  }

  /** The arguments are cast to the parameters' types, so that this overload is the one called. */
  private String call(Check check, List<String> arguments) {
    FunctionIdentifier function = check.source().identifier();
    List<Type> types = check.overload().signature();
    String call =
        kind.function(function.namespace(), function.name())
            + Streams.zip(arguments.stream(), types.stream(), kind.types()::cast)
                .collect(joining(", ", "(", ")"));
    return isTable(check) ? "SELECT * FROM TABLE(" + call + ")" : "SELECT " + call;
  }

  private List<String> texts(List<SourceSql> sql) {
    return sql.stream().map(each -> each.in(kind.dialect()).orElseThrow()).toList();
  }

  private static List<SourceSql> cells(FunctionTest.Expectation expected) {
    return expected instanceof FunctionTest.Rows table
        ? table.rows().stream().flatMap(List::stream).toList()
        : List.of(((FunctionTest.Value) expected).sql());
  }

  private static boolean isTable(Check check) {
    return check.overload().functionType() == FunctionType.UDTF;
  }

  /** Trino's protocol takes a statement without the semicolon that its command line needs. */
  private static String withoutSemicolon(String statement) {
    String text = statement.strip();
    return text.endsWith(";") ? text.substring(0, text.length() - 1) : text;
  }
}
