package dev.icebergudf.cli.testing.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.syntax.SharedParsers;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.findings.Diagnostic;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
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
  private String topKeys = "";
  private String parameters = "{name: x, type: long}";

  @TempDir private Path folder;

  @Test
  void allInputsGoToAnEngineInOneStatement() throws IOException {
    VerifierReport report = verify("");

    assertThat(report.tally().compared()).isEqualTo(200);
    assertThat(report.findings()).isEmpty();
    assertThat(trino.statements).hasSize(1);
    assertThat(spark.statements).hasSize(1);
  }

  @Test
  void errorsOnBothSidesAgreeAndAreCounted() throws IOException {
    trino.function = x -> 100 / x;
    spark.function = x -> 100 / x;
    VerifierReport report = verify("");

    assertThat(report.findings()).isEmpty();
    assertThat(report.tally().errors()).isEqualTo(1);
    assertThat(trino.statements).hasSize(1);
  }

  @Test
  void anErrorOnOneSideIsReportedBesideAWrongAnswer() throws IOException {
    trino.function = x -> x == 100 ? 0 : x * x / x;
    spark.function = x -> x == 0 ? 0 : x * x / x;

    assertThat(verify("").findings())
        .map(each -> each.problem().message())
        .containsExactly("the engines disagree on n.f(100)", "only Trino fails on n.f(0)");
  }

  @Test
  void aNullIsToldFromAnError() throws IOException {
    trino.function = x -> x == 0 ? null : 1 / x;
    spark.function = x -> 1 / x;

    assertThat(verify("").findings())
        .singleElement()
        .asString()
        .contains("only Spark fails on n.f(0)", "Trino gave NULL", "Spark failed: / by zero");
  }

  @Test
  void aMismatchShrinksToASmallerInputThanAnyThatWasGenerated() throws IOException {
    spark.function = x -> x >= 1_000_000 ? 0 : x;

    // The generated inputs above a million all have ten digits or more.
    assertThat(verify("").findings())
        .singleElement()
        .extracting(each -> each.problem().message(), STRING)
        .matches("the engines disagree on n.f\\(\\d{7}\\)");
  }

  @Test
  void numbersWithinTheToleranceAgree() throws IOException {
    trino.function = x -> 1.0;
    spark.function = x -> 1.004;

    assertThat(verify("tolerance: 0.005,").findings()).isEmpty();
    assertThat(verify("tolerance: 0.003,").has(Finding.ENGINES_DIFFER)).isTrue();
  }

  @Test
  void aBatchThatFailsOnOneSideIsHalvedDownToItsSmallestCall() throws IOException {
    trino.function = failingOn(x -> x == 7 || x == 100);

    assertThat(verify("").findings())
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

    assertThat(report.findings()).isEmpty();
    assertThat(report.tally().compared()).isBetween(100, 199);
    assertThat(report.tally().errors()).isPositive();
    assertThat(spark.statements).hasSizeLessThan(20);
  }

  @Test
  void aWrongAnswerIsFoundAmongErrorsThatFailTheBatch() throws IOException {
    trino.function = failingOn(x -> x < 0);
    spark.function = x -> x == 10 ? 0L : failingOn(y -> y < 0).apply(x);

    assertThat(verify("").findings())
        .singleElement()
        .asString()
        .contains("the engines disagree on n.f(10)", "Spark gave 0");
  }

  @Test
  void aBodyThatNeedsConstantsGetsFewerInputs() throws IOException {
    spark.needsConstants = true;

    assertThat(verify("").tally().compared()).isEqualTo(BatchRunner.MAX_WRITTEN_OUT);
    assertThat(spark.statements).singleElement().asString().contains("UNION ALL");
  }

  @Test
  void aGuardThatTheEngineCannotCompileIsDropped() throws IOException {
    trino.cannotCompileTry = true;

    assertThat(verify("").tally().compared()).isEqualTo(200);
    assertThat(trino.statements).hasSize(2);
  }

  @Test
  void aBodyThatFailsOnAnyColumnIsReportedAfterAFewStatements() throws IOException {
    trino.cannotCompileColumns = true;

    assertThat(verify("").findings())
        .singleElement()
        .asString()
        .contains("fail on columns", "Trino: Query exceeded maximum columns");
    assertThat(trino.statements).hasSizeLessThan(15);
  }

  @Test
  void aNullBesideAnErrorIsJudgedOnConstants() throws IOException {
    spark.failsOnNullInColumns = true;

    assertThat(verify("").findings()).isEmpty();
  }

  @Test
  void eachBatchHasItsNullsJudgedOnConstants() throws IOException {
    config = new VerifierConfig(1000, 7, false);
    parameters = "{name: x, type: long}, {name: y, type: long}";
    spark.failsOnNullInColumns = true;

    VerifierReport report = verify("", "x + y");

    assertThat(report.findings()).isEmpty();
    assertThat(report.tally().compared()).isEqualTo(1000);
  }

  @Test
  void aNullThatIsTriedAloneIsJudgedOnConstantsToo() throws IOException {
    trino.function = failingOn(x -> x == 0);
    spark.function = x -> x == 0 ? 100 / x : x;
    spark.failsOnNullInColumns = true;

    assertThat(verify("").findings()).isEmpty();
  }

  @Test
  void aRowThatACaughtErrorHasSpoiltIsRunAgain() throws IOException {
    trino.function = x -> 100 / x;
    spark.function = trino.function;
    spark.spoilsTheRowAfterAnError = true;

    assertThat(verify("").findings()).isEmpty();
    assertThat(spark.statements).hasSize(2);
  }

  @Test
  void anOrderOfRowsExcusesOnlyTheSamePartsInAnotherOrder() throws IOException {
    trino.function = x -> "a,b";
    spark.function = x -> x == 7 ? "a,c" : "b,a";

    assertThat(verify("accept: [row-order],").findings())
        .map(each -> each.problem().message())
        .containsExactly("the engines disagree on n.f(7)");
  }

  @Test
  void aChoiceOfRowsDoesNotExcuseAMissingAnswer() throws IOException {
    spark.function = x -> x == 7 ? null : x / 2;

    assertThat(verify("accept: [row-choice],").findings())
        .map(each -> each.problem().message())
        .containsExactly("the engines disagree on n.f(7)");
  }

  @Test
  void anAssumptionRulesInputsOutAndOthersTakeTheirPlace() throws IOException {
    spark.function = Math::abs;
    spark.condition = x -> x >= 0;
    VerifierReport report = verify("assume: x >= 0,");

    assertThat(report.findings()).isEmpty();
    assertThat(report.tally().compared()).isEqualTo(200);
  }

  @Test
  void aLostEngineIsAFindingAndIsStartedAgain() throws IOException {
    spark.function =
        x -> {
          throw new EngineException("Spark has stopped");
        };
    VerifierReport report = verify("");

    assertThat(report.has(Finding.ENGINES_DIFFER)).isFalse();
    assertThat(report.findings())
        .singleElement()
        .asString()
        .contains("not all compared", "Spark has stopped", "The statement was: SELECT");

    spark.function = x -> x;
    assertThat(verify("").tally().compared()).isEqualTo(200);
    assertThat(spark.starts).isEqualTo(2);
    assertThat(trino.starts).isEqualTo(1);
  }

  @Test
  void anAcceptedDifferenceExcusesOnlyTheCallsOnWhichItCanShow() throws IOException {
    trino.function = x -> x == 7 ? "ß" : "A";
    spark.function = x -> x == 7 ? "SS" : "A";
    assertThat(verify("").has(Finding.ENGINES_DIFFER)).isTrue();
    VerifierReport accepted = verify("accept: [unicode-case],");
    assertThat(accepted.findings()).isEmpty();
    assertThat(accepted.tally().excused()).isEqualTo(1);

    // The other difference is on a larger input, so it would shrink to the accepted one.
    spark.function = x -> x == 7 ? "SS" : x == 100 ? "B" : "A";
    assertThat(verify("accept: [unicode-case],").findings())
        .map(each -> each.problem().message())
        .containsExactly("the engines disagree on n.f(100)");
  }

  @Test
  void anAcceptedFailureDoesNotEndTheSearch() throws IOException {
    trino.function = failingOn(x -> x == Integer.MAX_VALUE + 1L);
    spark.function = x -> x == Long.MAX_VALUE ? 0 : x;

    assertThat(verify("accept: [overflow],").findings())
        .map(each -> each.problem().message())
        .containsExactly("the engines disagree on n.f(9223372036854775807)");
  }

  @ParameterizedTest
  @EnumSource(value = Difference.class, mode = EnumSource.Mode.EXCLUDE, names = "ROW_CHOICE")
  void noDifferenceExcusesAnOrdinaryCall(Difference difference) throws IOException {
    trino.function = x -> x == 2 ? 3 : 1 / x;
    spark.function = x -> x == 0 ? 0 : 1 / x;

    assertThat(verify("accept: [" + difference + "],").findings())
        .map(each -> each.problem().message())
        .containsExactly("the engines disagree on n.f(2)", "only Trino fails on n.f(0)");
  }

  @Test
  void agreementOnErrorsOrNullsAloneIsAFinding() throws IOException {
    assertThat(verify("").findings()).isEmpty();

    inBoth(x -> 1 / (x == 1 ? 1 : 0L));
    assertThat(verify("").findings()).map(Diagnostic::finding).containsExactly(Finding.FEW_ANSWERS);

    inBoth(x -> null);
    assertThat(verify("").findings())
        .singleElement()
        .extracting(Diagnostic::title, STRING)
        .endsWith(
            "only 0 of 200 generated inputs gave a value in both engines, which proves nothing [few-answers]");
    assertThat(verify("accept: [few-answers],").findings()).isEmpty();
  }

  @Test
  void inputsNearTheFewThatGiveAValueAreTriedToo() throws IOException {
    String test = "tests: [{args: [555555], expect: 555555}],";
    inBoth(x -> Math.abs(x - 555_555) <= 5 ? x : null);
    assertThat(verify(test).findings()).isEmpty();

    spark.function = x -> Math.abs(x - 555_555) <= 5 && x != 555_559 ? x : null;
    assertThat(verify(test).findings())
        .map(Diagnostic::title)
        .containsExactly("the engines disagree on n.f(555559) [engines-differ]");
  }

  @Test
  void aMappingOrAConstantNeedsNoMoreAnswersThanItHas() throws IOException {
    inBoth(x -> x == 404 ? 1L : null);
    assertThat(verify("", "CASE x WHEN 404 THEN 1 END").findings()).isEmpty();

    inBoth(x -> null);
    assertThat(verify("", "CAST(NULL AS bigint)").findings()).isEmpty();
  }

  @Test
  void aLookupIsCalledOnEveryRowOfItsTable() throws IOException {
    String lookup = "SELECT max(id) FROM t WHERE id = x";
    trino.keys = LongStream.range(0, 150).map(i -> 70_001 * i + 50_000).boxed().toList();
    inBoth(x -> trino.keys.contains(x) ? x : null);
    assertThat(verify("", lookup).findings()).isEmpty();

    spark.function = x -> trino.keys.subList(0, 149).contains(x) ? x : null;
    assertThat(verify("", lookup).findings())
        .map(each -> each.problem().message())
        .containsExactly("the engines disagree on n.f(10480149)");
  }

  @Test
  void aBodyWhoseValuesVaryIsComparedOnItsFailuresAlone() throws IOException {
    spark.function = x -> x + 1;
    VerifierReport report = verify("", "x + random(9)");
    assertThat(report.findings()).isEmpty();
    assertThat(report.tally().unrepeatable()).isEqualTo(200);

    spark.function = x -> 1 / x;
    assertThat(verify("", "x + random(9)").findings())
        .map(each -> each.problem().message())
        .containsExactly("only Spark fails on n.f(0)");
  }

  @Test
  void aBodyThatReadsTheUserIsComparedAsEachUserOfItsTests() throws IOException {
    spark.function = x -> x == 7 && spark.user.equals("ada") ? 0 : x;

    assertThat(
            verify("tests: [{args: [1], user: ada, expect: 1}],", "x + length(current_user)")
                .findings())
        .singleElement()
        .asString()
        .contains("n.f(7) as the user ada", "user: \"ada\", expect: \"0\"");
  }

  @Test
  void aDifferenceOnASecretConstantIsFoundAndNotShown() throws IOException {
    topKeys = "secure: true";
    spark.function = x -> x == 31_337 ? 4_242 : x;

    assertThat(verify("", "IF(x = 31337, 4242, x)").findings())
        .singleElement()
        .extracting(each -> each.title() + each.problem().details(), STRING)
        .contains("the engines disagree on a call of n.f(long)")
        .doesNotContain("31337", "4242");
  }

  @Test
  void anAuthorMayWaiveTheComparisonButNotForATranslation() throws IOException {
    assertThat(verifier("accept: [engines-differ],", "x").skipReason())
        .contains("accepted: engines-differ");

    config = VerifierConfig.TRANSLATE;
    assertThat(verifier("accept: [engines-differ],", "x").skipReason()).isEmpty();
  }

  @Test
  void anAssumptionThatLeavesNoInputIsAFinding() throws IOException {
    spark.condition = x -> false;
    spark.nullCondition = false;

    assertThat(verify("assume: x = x + 1,").findings())
        .map(Diagnostic::finding)
        .containsExactly(Finding.NOT_CHECKED);
  }

  @Test
  void moreInputsGoInMoreBatches() throws IOException {
    config = new VerifierConfig(1000, 7, false);

    assertThat(verify("").tally().compared()).isEqualTo(1000);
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

  private void inBoth(LongFunction<Object> function) {
    trino.function = function;
    spark.function = function;
  }

  private VerifierReport verify(String keys) throws IOException {
    return verify(keys, "x");
  }

  private VerifierReport verify(String keys, String sql) throws IOException {
    return verifier(keys, sql).run();
  }

  /** Takes further keys of the definition, and a body that only the parser reads. */
  private Verifier verifier(String keys, String sql) throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write(
        "n/f.yaml",
        "%s\ndefinitions: [{%s parameters: [%s], returns: long, sql: \"%s\"}]"
            .formatted(topKeys, keys, parameters, sql));
    SourceFile source = Sources.read(workspace.sources()).get(0);
    Routine routine = new Routine(source.identifier(), source.metadata().definitions().get(0));
    SourceParser parser =
        new SourceParser(List.of(Dialect.TRINO), SharedParsers.PARSERS, List.of(source));
    return new Verifier(routine, sessions, parser, new Probes(source), config);
  }
}
