package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.engines.Result;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.testing.rig.Answer;
import dev.icebergudf.cli.testing.rig.LostEngineException;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.cli.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns checks into statements, and runs them in one engine. */
final class CheckRunner {
  private final Session session;
  private final EngineKind kind;

  CheckRunner(Session session) {
    this.session = session;
    this.kind = session.kind();
  }

  /** Runs a check, after its source's set-up if that has not run yet. */
  CheckResult run(Check check) {
    if (!check.target().hasBodyFor(kind)) {
      return CheckResult.skipped("no " + kind.dialect() + " body");
    }
    if (!check.source().setup().isEmpty() && !session.release().hasTables()) {
      return CheckResult.skipped(session.release() + " runs here without tables");
    }
    try {
      return session
          .setUp(check.source().setup())
          .map(CheckResult::failed)
          .orElseGet(
              () ->
                  check
                      .test()
                      .map(test -> run(check.target(), test))
                      .orElseGet(() -> compile(check.target(), check.target().placeholders())));
    } catch (LostEngineException e) {
      return CheckResult.failed(e.getMessage());
    }
  }

  private CheckResult run(Target target, FunctionTest test) {
    List<SourceSql> expectedCells = test.expected().cells();
    Optional<SourceSql> errorText =
        test.expected() instanceof FunctionTest.Failure error ? error.message() : Optional.empty();
    Optional<SourceSql> missing =
        Stream.concat(test.expressions().stream(), errorText.stream())
            .filter(sql -> sql.in(kind.dialect()).isEmpty())
            .findFirst();
    if (missing.isPresent()) {
      // The body is there, so it must at least compile.
      CheckResult compiled = compile(target, target.placeholders());
      return compiled.status() == CheckResult.Status.FAILED
          ? compiled
          : CheckResult.onlyCompiled(
              "line %s has no %s text".formatted(missing.get().line(), kind.dialect()));
    }
    if (test.expected() instanceof FunctionTest.Failure) {
      return expectError(
          target, texts(test.arguments()), errorText.flatMap(text -> text.in(kind.dialect())));
    }

    Result actual = session.run(target.query(kind, texts(test.arguments())));
    if (actual instanceof Result.Failure failure) {
      return CheckResult.failed("the call failed: " + failure.message());
    }
    Result.Rows rows = (Result.Rows) actual;
    List<List<@Nullable Object>> expected = new ArrayList<>();
    if (!expectedCells.isEmpty()) {
      // All cells go in one row, where the engine does not convert them to a common type.
      Result cells =
          session.run(texts(expectedCells).stream().collect(joining("\n), (", "SELECT (", "\n)")));
      if (cells instanceof Result.Failure failure) {
        return CheckResult.failed("'expect' cannot be computed: " + failure.message());
      }
      expected.addAll(Lists.partition(((Result.Rows) cells).rows().get(0), rows.columns().size()));
    }
    return CheckResult.compare(
        new Answer(expected, target.isTable()),
        new Answer(rows.rows(), target.isTable()),
        test.tolerance());
  }

  /** A body that does not compile fails on any call, which is not what the test means. */
  private CheckResult expectError(Target target, List<String> arguments, Optional<String> text) {
    CheckResult compiled = compile(target, arguments);
    if (compiled.status() == CheckResult.Status.FAILED) {
      return compiled;
    }
    String expected =
        "expected an error"
            + text.map(part -> " that says '" + Printable.line(part) + "'").orElse("");
    Result actual = session.run(target.query(kind, arguments));
    if (actual instanceof Result.Rows rows) {
      return CheckResult.failed(
          expected + "\nbut got  " + new Answer(rows.rows(), target.isTable()));
    }
    String message = ((Result.Failure) actual).message();
    return message.toLowerCase(Locale.ROOT).contains(text.orElse("").toLowerCase(Locale.ROOT))
        ? CheckResult.passed()
        : CheckResult.failed(expected + "\nbut the error is: " + message);
  }

  private CheckResult compile(Target target, List<String> arguments) {
    return session
        .refusal(target.query(kind, arguments))
        .map(why -> CheckResult.failed("the body does not compile: " + why))
        .orElseGet(CheckResult::passed);
  }

  private List<String> texts(List<SourceSql> sql) {
    return sql.stream().map(each -> each.in(kind.dialect()).orElseThrow()).toList();
  }
}
