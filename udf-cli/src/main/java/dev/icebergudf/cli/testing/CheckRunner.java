package dev.icebergudf.cli.testing;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.testing.rig.Answer;
import dev.icebergudf.cli.testing.rig.LostEngineException;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the checks of one overload in one engine. */
final class CheckRunner {
  private final Session session;
  private final Dialect dialect;
  private final SourceFile source;
  private final Target target;

  CheckRunner(Session session, SourceFile source, Target target) {
    this.session = session;
    this.dialect = session.dialect();
    this.source = source;
    this.target = target;
  }

  /** Runs the checks, after their source's set-up if that has not run yet. */
  Map<Check, CheckResult> run(List<Check> checks) {
    Optional<CheckResult> obstacle = obstacle();
    if (obstacle.isPresent()) {
      return Maps.toMap(checks, check -> obstacle.get());
    }
    List<Check> answered =
        checks.stream().filter(check -> check.test().filter(this::hasAnswer).isPresent()).toList();
    List<FunctionTest> tests = answered.stream().map(check -> check.test().orElseThrow()).toList();
    Map<Check, CheckResult> results = new HashMap<>();
    Streams.forEachPair(
        answered.stream(), new AnswerTests(session, target).run(tests).stream(), results::put);
    return Maps.toMap(checks, check -> results.computeIfAbsent(check, this::runWithoutAnswer));
  }

  /** Runs the set-up, unless nothing can be checked. Gives what all checks then come to. */
  private Optional<CheckResult> obstacle() {
    if (!target.hasBodyFor(dialect)) {
      return Optional.of(CheckResult.skipped("no " + dialect.toString() + " body"));
    }
    if (!source.setup().isEmpty() && !session.release().hasTables()) {
      return Optional.of(CheckResult.skipped(session.release() + " runs here without tables"));
    }
    return session.setUp(source.identifier().namespace(), source.setup()).map(CheckResult::failed);
  }

  private boolean hasAnswer(FunctionTest test) {
    return !(test.expected() instanceof FunctionTest.Failure) && missingText(test).isEmpty();
  }

  private CheckResult runWithoutAnswer(Check check) {
    try {
      return check
          .test()
          .map(this::runWithoutAnswer)
          .orElseGet(() -> compile(target.placeholders()));
    } catch (LostEngineException e) {
      return CheckResult.failed(e.getMessage());
    }
  }

  private CheckResult runWithoutAnswer(FunctionTest test) {
    Optional<SourceSql> missing = missingText(test);
    if (missing.isEmpty()) {
      return expectError(
          SourceSql.allIn(dialect.toString(), test.arguments()),
          errorText(test).flatMap(text -> text.in(dialect.toString())));
    }
    // The body is there, so it must at least compile.
    CheckResult compiled = compile(target.placeholders());
    return compiled.status() == CheckResult.Status.FAILED
        ? compiled
        : CheckResult.onlyCompiled(
            "line %s has no %s text".formatted(missing.get().line(), dialect.toString()));
  }

  private Optional<SourceSql> missingText(FunctionTest test) {
    return Stream.concat(test.expressions().stream(), errorText(test).stream())
        .filter(sql -> sql.in(dialect.toString()).isEmpty())
        .findFirst();
  }

  private static Optional<SourceSql> errorText(FunctionTest test) {
    return test.expected() instanceof FunctionTest.Failure error
        ? error.message()
        : Optional.empty();
  }

  /** A body that does not compile fails on any call, which is not what the test means. */
  private CheckResult expectError(List<String> arguments, Optional<String> text) {
    CheckResult compiled = compile(arguments);
    if (compiled.status() == CheckResult.Status.FAILED) {
      return compiled;
    }
    String expected =
        "expected an error"
            + text.map(part -> " that says '" + Printable.line(part) + "'").orElse("");
    Result actual = session.run(target.query(dialect, arguments));
    if (actual instanceof Result.Rows rows) {
      return CheckResult.failed(
          expected + "\nbut got  " + new Answer(rows.rows(), target.isTable()));
    }
    String message = ((Result.Failure) actual).message();
    return message.toLowerCase(Locale.ROOT).contains(text.orElse("").toLowerCase(Locale.ROOT))
        ? CheckResult.passed()
        : CheckResult.failed(expected + "\nbut the error is: " + message);
  }

  private CheckResult compile(List<String> arguments) {
    return session
        .refusal(target.query(dialect, arguments))
        .map(why -> CheckResult.failed("the body does not compile: " + why))
        .orElseGet(CheckResult::passed);
  }
}
