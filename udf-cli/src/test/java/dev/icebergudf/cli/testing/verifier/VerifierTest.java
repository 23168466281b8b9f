package dev.icebergudf.cli.testing.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The verifier on a function of one {@code long}, which a lambda computes for each engine. */
class VerifierTest {
  private final FakeEngine trino = new FakeEngine(Dialect.TRINO);
  private final FakeEngine spark = new FakeEngine(Dialect.SPARK);
  private final List<Session> sessions = List.of(trino.session(), spark.session());

  private VerifierConfig config = VerifierConfig.TEST;

  @TempDir private Path folder;

  @Test
  void allInputsGoToAnEngineInOneStatement() throws IOException {
    VerifierReport report = verify("");

    assertThat(report.compared()).isEqualTo(200);
    assertThat(report.warnings()).isEmpty();
    assertThat(trino.statements).hasSize(1);
    assertThat(spark.statements).hasSize(1);
  }

  @Test
  void errorsOnBothSidesAgreeAndAreCounted() throws IOException {
    trino.function = x -> 100 / x;
    spark.function = x -> 100 / x;
    VerifierReport report = verify("");

    assertThat(report.warnings()).isEmpty();
    assertThat(report.errors()).isEqualTo(1);
    assertThat(trino.statements).hasSize(1);
  }

  @Test
  void anErrorOnOneSideIsReportedBesideAWrongAnswer() throws IOException {
    trino.function = x -> x == 100 ? 0 : x * x / x;
    spark.function = x -> x == 0 ? 0 : x * x / x;

    assertThat(verify("").warnings())
        .map(Problem::message)
        .containsExactly("the engines disagree on n.f(100)", "only Trino fails on n.f(0)");
  }

  @Test
  void aNullIsToldFromAnError() throws IOException {
    trino.function = x -> x == 0 ? null : 1 / x;
    spark.function = x -> 1 / x;

    assertThat(verify("").warnings())
        .singleElement()
        .asString()
        .contains("only Spark fails on n.f(0)", "Trino gave NULL", "Spark failed: / by zero");
  }

  @Test
  void aMismatchShrinksToASmallerInputThanAnyThatWasGenerated() throws IOException {
    spark.function = x -> x >= 1_000_000 ? 0 : x;

    // The generated inputs above a million all have ten digits or more.
    assertThat(verify("").warnings())
        .singleElement()
        .extracting(Problem::message, STRING)
        .matches("the engines disagree on n.f\\(\\d{7}\\)");
  }

  @Test
  void numbersWithinTheToleranceAgree() throws IOException {
    trino.function = x -> 1.0;
    spark.function = x -> 1.004;

    assertThat(verify("tolerance: 0.005,").warnings()).isEmpty();
    assertThat(verify("tolerance: 0.003,").differs()).isTrue();
  }

  @Test
  void aBatchThatFailsOnOneSideIsHalvedDownToItsSmallestCall() throws IOException {
    trino.function = failingOn(x -> x == 7 || x == 100);

    assertThat(verify("").warnings())
        .singleElement()
        .asString()
        .contains("only Trino fails on n.f(7)", "Trino failed: no such number", "Spark gave 7");
    assertThat(trino.statements).hasSizeLessThan(30);
  }

  @Test
  void aBatchThatFailsOnBothSidesIsHalvedOnlySoOften() throws IOException {
    trino.function = failingOn(x -> x < 0);
    spark.function = failingOn(x -> x < 0);
    VerifierReport report = verify("");

    assertThat(report.warnings()).isEmpty();
    assertThat(report.compared()).isBetween(100, 199);
    assertThat(report.errors()).isPositive();
    assertThat(spark.statements).hasSizeLessThan(20);
  }

  @Test
  void aWrongAnswerIsFoundAmongErrorsThatFailTheBatch() throws IOException {
    trino.function = failingOn(x -> x < 0);
    spark.function = x -> x == 10 ? 0L : failingOn(y -> y < 0).apply(x);

    assertThat(verify("").warnings())
        .singleElement()
        .asString()
        .contains("the engines disagree on n.f(10)", "Spark gave 0");
  }

  @Test
  void aBodyThatNeedsConstantsGetsFewerInputs() throws IOException {
    spark.needsConstants = true;

    assertThat(verify("").compared()).isEqualTo(BatchRunner.MAX_WRITTEN_OUT);
    assertThat(spark.statements).singleElement().asString().contains("UNION ALL");
  }

  @Test
  void aGuardThatTheEngineCannotCompileIsDropped() throws IOException {
    trino.cannotCompileTry = true;

    assertThat(verify("").compared()).isEqualTo(200);
    assertThat(trino.statements).hasSize(2);
  }

  @Test
  void aBodyThatFailsOnAnyColumnIsReportedAfterAFewStatements() throws IOException {
    trino.cannotCompileColumns = true;

    assertThat(verify("").warnings())
        .singleElement()
        .asString()
        .contains("fail on columns", "Trino: Query exceeded maximum columns");
    assertThat(trino.statements).hasSizeLessThan(15);
  }

  @Test
  void aNullBesideAnErrorIsJudgedOnConstants() throws IOException {
    spark.failsOnNullInColumns = true;

    assertThat(verify("").warnings()).isEmpty();
  }

  @Test
  void aRowThatACaughtErrorHasSpoiltIsRunAgain() throws IOException {
    trino.function = x -> 100 / x;
    spark.function = trino.function;
    spark.spoilsTheRowAfterAnError = true;

    assertThat(verify("").warnings()).isEmpty();
    assertThat(spark.statements).hasSize(2);
  }

  @Test
  void anOrderOfRowsExcusesOnlyTheSamePartsInAnotherOrder() throws IOException {
    trino.function = x -> "a,b";
    spark.function = x -> x == 7 ? "a,c" : "b,a";

    assertThat(verify("accept: [row-order],").warnings())
        .map(Problem::message)
        .containsExactly("the engines disagree on n.f(7)");
  }

  @Test
  void aChoiceOfRowsDoesNotExcuseAMissingAnswer() throws IOException {
    spark.function = x -> x == 7 ? null : x / 2;

    assertThat(verify("accept: [row-choice],").warnings())
        .map(Problem::message)
        .containsExactly("the engines disagree on n.f(7)");
  }

  @Test
  void anAssumptionRulesInputsOutAndOthersTakeTheirPlace() throws IOException {
    spark.function = Math::abs;
    spark.condition = x -> x >= 0;
    VerifierReport report = verify("assume: x >= 0,");

    assertThat(report.warnings()).isEmpty();
    assertThat(report.compared()).isEqualTo(200);
  }

  @Test
  void aLostEngineIsAWarningAndIsStartedAgain() throws IOException {
    spark.function =
        x -> {
          throw new EngineException("Spark has stopped");
        };
    VerifierReport report = verify("");

    assertThat(report.differs()).isFalse();
    assertThat(report.warnings())
        .singleElement()
        .asString()
        .contains("not all compared", "Spark has stopped", "The statement was: SELECT");

    spark.function = x -> x;
    assertThat(verify("").compared()).isEqualTo(200);
    assertThat(spark.starts).isEqualTo(2);
    assertThat(trino.starts).isEqualTo(1);
  }

  @Test
  void anAcceptedDifferenceExcusesOnlyTheCallsOnWhichItCanShow() throws IOException {
    trino.function = x -> x == 7 ? "ß" : "A";
    spark.function = x -> x == 7 ? "SS" : "A";
    assertThat(verify("").differs()).isTrue();
    VerifierReport accepted = verify("accept: [unicode-case],");
    assertThat(accepted.warnings()).isEmpty();
    assertThat(accepted.excused()).isEqualTo(1);

    // The other difference is on a larger input, so it would shrink to the accepted one.
    spark.function = x -> x == 7 ? "SS" : x == 100 ? "B" : "A";
    assertThat(verify("accept: [unicode-case],").warnings())
        .map(Problem::message)
        .containsExactly("the engines disagree on n.f(100)");
  }

  @Test
  void anAcceptedFailureDoesNotEndTheSearch() throws IOException {
    trino.function = failingOn(x -> x == Integer.MAX_VALUE + 1L);
    spark.function = x -> x == Long.MAX_VALUE ? 0 : x;

    assertThat(verify("accept: [overflow],").warnings())
        .map(Problem::message)
        .containsExactly("the engines disagree on n.f(9223372036854775807)");
  }

  @ParameterizedTest
  @EnumSource(value = Difference.class, mode = EnumSource.Mode.EXCLUDE, names = "ROW_CHOICE")
  void noDifferenceExcusesAnOrdinaryCall(Difference difference) throws IOException {
    trino.function = x -> x == 2 ? 3 : 1 / x;
    spark.function = x -> x == 0 ? 0 : 1 / x;

    assertThat(verify("accept: [" + difference + "],").warnings())
        .map(Problem::message)
        .containsExactly("the engines disagree on n.f(2)", "only Trino fails on n.f(0)");
  }

  @Test
  void agreementOnErrorsAloneIsInconclusive() throws IOException {
    assertThat(verify("").isInconclusive()).isFalse();

    trino.function = x -> 1 / (x == 1 ? 1 : 0L);
    spark.function = trino.function;
    assertThat(verify("").isInconclusive()).isTrue();
  }

  @Test
  void moreInputsGoInMoreBatches() throws IOException {
    config = new VerifierConfig(1000, 7, false);

    assertThat(verify("").compared()).isEqualTo(1000);
    assertThat(trino.statements).hasSize(5);
  }

  private static LongFunction<Object> failingOn(LongPredicate fails) {
    return x -> {
      if (fails.test(x)) {
        throw new FakeEngine.UncatchableException();
      }
      return x;
    };
  }

  /** Takes further keys of the definition. */
  private VerifierReport verify(String keys) throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write(
        "n/f.yaml",
        "definitions: [{%s parameters: [{name: x, type: long}], returns: long, deterministic: true, sql: x}]"
            .formatted(keys));
    SourceFile source = Sources.read(workspace.sources()).get(0);
    Routine routine = new Routine(source.identifier(), source.metadata().definitions().get(0));
    SourceParser parser =
        new SourceParser(List.of(), Parsers.none("no literals are wanted"), List.of(source));
    return new Verifier(routine, sessions, parser, new Probes(source), config).run();
  }
}
