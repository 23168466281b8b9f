package dev.icebergudf.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/**
 * Runs {@code test} on a library in which the functions of {@code faults} fail, each in its own
 * way, those of {@code doubts} deserve a warning, and those of {@code sound} deserve neither.
 */
@Tag("slow")
class FunctionTestsIT {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path folder;

  private static Path launcher;
  private static WatchedLibrary library;
  private static String out;
  private static String err;
  private static Document report;

  @BeforeAll
  static void run() throws Exception {
    launcher = CommandRun.unpackArchive(folder.resolve("home")).resolve("bin/iceberg-udf");
    library =
        new WatchedLibrary(
            launcher, folder, "--junit-xml", "reports/udf.xml", "--markdown", "reports/udf.md");
    WatchedLibrary.Round first = library.next();
    out = first.out();
    err = first.err();
    report =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("reports/udf.xml").toFile());
  }

  @AfterAll
  static void stop() {
    library.close();
  }

  @Test
  @Tag("slow")
  void watchRefreshesAStaleTranslationAndLeavesOneThatNeedsADecision() throws Exception {
    Path file = folder.resolve("functions/sound/translated.yaml");
    Path draft =
        Files.writeString(
            folder.resolve("draft"),
            """
            definitions:
              - parameters: [{name: x, type: string}]
                returns: string
                deterministic: true
                sql:
                  spark: nvl(x, 'none')
                  trino: x + x
                translated-from: spark 0000000000 bb1f72bba2
            """);
    Files.move(draft, file);
    try {
      assertThat(library.next().out()).contains("refresh sound.translated(string) in trino");
      assertThat(library.next().out()).containsPattern("sound.translated .* 200 agree");
      assertThat(file).content().contains("trino: coalesce(x, 'none')");

      assertThat(library.save("sound/translated.yaml", "nvl(x, 'none')", "upper(x)").err())
          .contains("translated.yaml:6:", "--accept unicode-case");

      library.save("sound/translated.yaml", "    sql:", "    accept: [unicode-case]\n    sql:");
      assertThat(library.next().err()).doesNotContain("disagree");
      assertThat(file).content().contains("trino: upper(x)");
    } finally {
      library.delete("sound/translated.yaml");
    }
  }

  @Test
  void showsWhatWasExpectedAndWhatCame() {
    assertThat(out)
        .containsPattern("faults.wrong +1 FAILED +1 FAILED +agree")
        .contains("FAILED faults.wrong('<a&b>'): shouts", "wrong.yaml:7")
        .containsPattern("Spark: expected '<A&B>'\\s+but got  '<a&b>'");
  }

  @Test
  void failsWhenEachEnginePassesButTheyDisagree() {
    assertThat(out)
        .containsPattern("faults.half +1 passed +1 passed +DISAGREE")
        .containsPattern("Trino gave 3.0\\s+Spark gave 3.5");
  }

  @Test
  void compilesOverloadsThatHaveNoTests() {
    assertThat(out)
        .containsPattern("faults.untested +2 compile, 2 FAILED +2 compile, 2 FAILED")
        .containsPattern("Trino: the body does not compile: .*no_such_function")
        .containsPattern("Spark: the body does not compile: .*no_such_table");
  }

  @Test
  void countsDuplicateRows() {
    assertThat(out).containsPattern("faults.twice +1 passed, 1 FAILED +1 passed, 1 FAILED +agree");
  }

  @Test
  void eachTestOfAnOverloadHasItsOwnRowsAndItsOwnError() {
    assertThat(out)
        .containsPattern("sound.multiples +3 passed +3 passed +agree")
        .containsPattern("faults.among_others +2 passed, 2 FAILED +2 passed, 2 FAILED")
        .containsPattern("among_others.yaml:8\\s+Trino: the call failed: .*by zero")
        .containsPattern("among_others.yaml:9\\s+Trino: 'expect' cannot be computed");
  }

  @Test
  void reportsAFailedSetUp() {
    assertThat(out)
        .containsPattern("Trino: the setup on line 2 of unprepared.yaml failed: .*absent");
  }

  @Test
  void givesEachFileTablesOfItsOwn() {
    assertThat(out)
        .containsPattern("sound.eu.rates +1 passed +1 passed +agree")
        .containsPattern("sound.eu.rates_again +1 passed +1 passed +agree");
  }

  @Test
  void givesEachFileASessionOfItsOwnInItsSchema() {
    assertThat(out)
        .containsPattern("sound.in_tokyo +1 passed +1 passed +agree")
        .containsPattern("sound.in_utc +2 passed +2 passed +agree");
  }

  @Test
  void findsADifferenceInASecureBodyAndShowsNoConstantOfIt() throws IOException {
    assertThat(out).containsPattern("faults.secret +1 passed +1 passed +agree +DIFFER");
    assertThat(
            out
                + err
                + Files.readString(folder.resolve("reports/udf.xml"))
                + Files.readString(folder.resolve("reports/udf.md")))
        .doesNotContain("saffron");
  }

  @Test
  void skipsAnEngineThatHasNoBody() {
    assertThat(out).containsPattern("sound.noon +1 passed +1 skipped \\(no spark body\\)");
  }

  @Test
  void comparesNestedValuesAndRunsSecureFunctions() {
    assertThat(out).containsPattern("sound.same +5 passed +5 passed +agree");
  }

  @Test
  void setsUpInANestedNamespaceWithSpacesAndAccentsAndInThatOfAnIncludedFile() {
    assertThat(out).containsPattern("sound.île de fő.count +1 passed +1 passed +agree");
  }

  @Test
  void callsDefaultsOfScalarsAndTableFunctions() {
    assertThat(out)
        .containsPattern("sound.share +2 passed +2 passed +agree")
        .containsPattern("sound.cured +2 passed +2 passed +agree");
  }

  @Test
  void anExpectedErrorMustComeFromRunningTheBodyAndSayWhatIsExpected() {
    assertThat(out)
        .containsPattern("faults.no_error +3 FAILED +3 FAILED")
        .containsPattern("Spark: expected an error\\s+but got  1")
        .containsPattern("an error that says 'overflow'\\s+but the error is: Division by zero")
        .containsPattern("no_error.yaml:12\\s+Trino: the body does not compile");
  }

  @Test
  void spellsOutEscapeCodesAndLineBreaks() throws Exception {
    String title = "faults.no_error(2): a line\\nFAILED \\u001b[2J";
    assertThat(out).contains(title).doesNotContain("\u001b");
    assertThat(
            XPathFactory.newInstance()
                .newXPath()
                .evaluate("//testsuite[@name='faults.no_error']/testcase/@name", report))
        .startsWith(title);
  }

  @Test
  void showsTheSmallestCallOnWhichTheAnswersDiffer() {
    assertThat(out)
        .containsPattern("faults.mask +1 compiles +1 compiles +- +DIFFER +engines-differ")
        .contains(
            """
            FAILED the engines disagree on faults.mask('1') [engines-differ]
              at functions/faults/mask.yaml:2
              Trino gave '#'
              Spark gave '1'
              As a test, if Trino is right:
              - {args: ["'1'"], expect: "'#'"}
              As a test, if Spark is right:
              - {args: ["'1'"], expect: "'1'"}
            """)
        .containsPattern(
            "disagree on faults.by_alias\\(0\\).*\\s+at .*\\s+Trino gave 2 rows[^S]+Spark gave 0 rows");
  }

  @Test
  void comparesABodyWithNoHintALookupOnItsRowsAndAParserOnItsFormat() {
    assertThat(out)
        .contains(
            "disagree on faults.halved(1)",
            "disagree on faults.route('x5', 'y35')",
            "disagree on faults.parse_day(");
  }

  @Test
  void runsTestsAndGeneratedInputsAsTheUserThatATestNames() {
    assertThat(out)
        .containsPattern("faults.for_ada +2 passed +2 passed +agree +DIFFER")
        .containsPattern("disagree on faults.for_ada\\(.*\\) as the user ada");
  }

  @Test
  void warnsByName() {
    assertThat(out)
        .containsPattern("doubts.picky .* inconclusive +few-answers")
        .containsPattern("doubts.only_spark .* missing-dialect")
        .containsPattern(
            "doubts.two_dice .* 200 ran \\(values vary\\) +deprecated-call, not-deterministic")
        .doesNotContain("functions/doubts/");
    assertThat(err)
        .contains(
            "two_dice.yaml:5: doubts.two_dice(int): its callee doubts.dice is deprecated: Toss a coin.");
  }

  @Test
  void quotesTheLineOfAnError() {
    for (String engine : List.of("Trino", "Spark")) {
      String start = "\\s+" + engine + ": the body does not compile: ";
      assertThat(out)
          .containsPattern(
              "FAILED faults.misspelt\\(int\\) compiles(\\s+ .*)*?"
                  + start
                  + ".*colr.*\\s+functions/faults/misspelt.yaml:6: colr \\+")
          .containsPattern(
              start
                  + "it calls sound.shaer, which has no source .*\\s+\\S+misspelt.yaml:12: sound.shaer\\(1\\)");
    }
  }

  @Test
  void findsTheCallThatFailsInOneEngineAmongThoseThatFailInBoth() {
    assertThat(out)
        .containsPattern(
            "only Trino fails on faults.guarded\\(7\\).*\\s+at .*\\s+Trino failed: no such number");
  }

  @Test
  void generatedInputsAgreeWhereTheyShould() {
    assertThat(out)
        .containsPattern("sound.every_type .* 400 agree\\s")
        .containsPattern("sound.share .* 400 agree \\(\\d+ on an error\\)\\s")
        .containsPattern("sound.first_few .* 24 agree\\s");
    assertThat(out + err).doesNotContain("functions/sound/");
  }

  @Test
  void excusesAnAcceptedDifferenceAndNoOther() {
    assertThat(out)
        .containsPattern(
            "sound.shout +1 passed, 1 skipped \\(accepted: unicode-case\\) +2 passed +differ as accepted +\\d+ agree, \\d+ differ as accepted\\s");
    assertThat(out).containsPattern("disagree on faults.trimmed\\(.*\\s+at .*\\s+Trino gave ''");
  }

  @Test
  void aDefaultIsCastAsAResultIs() {
    assertThat(out).containsPattern("sound.defaults( +1 passed, 4 compile){2} +agree");
  }

  @Test
  void findsHiddenAndUnusedParameters() {
    assertThat(err)
        .contains("parameter 'spare' is never used [unused-parameter]")
        .doesNotContain("is hidden");
    assertThat(out)
        .contains(
            "faults.by_column(int): parameter 'cents' is hidden by a column or an alias of that name; write by_column.cents",
            "faults.by_alias(long): in Spark, parameter 'spent' is hidden",
            "faults.rates(string): parameter 'ccy' is hidden, since rates.ccy is a column",
            "parameter 'x' is hidden by a lambda's variable");
    assertThat(out + err)
        .doesNotContain("parameter 'xs'", "parameter 'floor'", "faults.hidden(string): ");
  }

  @Test
  void failsABodyThatTheEnginesRefuseWithTheirCure() {
    for (String engine : List.of("Trino", "Spark")) {
      String start = engine + ": the body does not compile: .*";
      assertThat(out)
          .containsPattern(start + "parameter 'ccy' is hidden .* write hidden.ccy")
          .containsPattern(
              start + Pattern.quote("(email, ccy) are declared, and the body gives (ccy, email)"))
          .containsPattern(
              start
                  + Pattern.quote(
                      "(email, ccy, cents) are declared, and the body gives (ccy, email, cents)"));
    }
  }

  @Test
  void aSaveTestsTheFunctionAndItsCallers() throws IOException, InterruptedException {
    assertThat(
            library
                .save("sound/share.yaml", "sql: total / parts", "sql: total / parts + 0.5")
                .out())
        .containsPattern("sound.percent +1 FAILED +1 FAILED")
        .contains("but got  2.5", "0 skipped")
        .doesNotContain("doubts.", "sound.same");
    assertThat(library.save("sound/share.yaml", "returns:", "retruns:").err())
        .contains("did you mean 'returns'?");
    assertThat(library.delete("sound/share.yaml").out())
        .containsPattern("FAILED sound.percent\\(200\\)")
        .doesNotContain("but got");
  }

  @Test
  void aSaveOfSetUpTestsTheFunctionsThatIncludeIt() throws IOException, InterruptedException {
    assertThat(library.save("sound/eu/rates.yaml", "19", "20").out())
        .containsPattern("sound.eu.rates +1 passed +1 passed")
        .containsPattern("expected 20\\s+but got  21")
        .doesNotContain("rates_again");
  }

  @Test
  void aTimeOutNamesItsStatementAndKeepsTheReport() throws IOException, InterruptedException {
    Path functions = Files.createDirectories(folder.resolve("slow/n"));
    String source = "definitions: [{returns: long, sql: '%s', tests: [{expect: 1}]}]";
    Files.writeString(functions.resolve("a_quick.yaml"), source.formatted("1"));
    Files.writeString(functions.resolve("b_left_out.yaml"), source.formatted("2"));
    Files.writeString(
        functions.resolve("c_endless.yaml"),
        source.formatted("SELECT max(hash(id)) FROM range(1000000000000000)"));

    CommandRun run =
        CommandRun.start(
            launcher,
            folder,
            "test",
            "slow",
            "--engine",
            "spark",
            "--only",
            "a_quick",
            "--only",
            "n.c*",
            "--timeout",
            "10");

    assertThat(run.expectStatus(1))
        .containsPattern("n.a_quick +1 passed")
        .containsPattern("Spark gave no answer in 10 s.*\\s+The statement was: SELECT .*c_endless")
        .contains("raise --timeout", "1 passed, 1 failed")
        .doesNotContain("b_left_out");
  }

  @Test
  void writesJunitXml() throws Exception {
    var xpath = XPathFactory.newInstance().newXPath();

    assertThat(xpath.evaluate("/testsuites/@failures", report))
        .isEqualTo("48")
        .isEqualTo(xpath.evaluate("count(//failure)", report));
    assertThat(xpath.evaluate("/testsuites/@tests", report))
        .isEqualTo(xpath.evaluate("count(//testcase)", report));
    assertThat(xpath.evaluate("//testsuite[@name='faults.wrong']//failure", report))
        .contains("expected '<A&B>'");
    assertThat(xpath.evaluate("//testsuite[@name='faults.half']/testcase[failure]/@name", report))
        .isEqualTo("faults.half(7) [Both]");
    assertThat(xpath.evaluate("//testsuite[@name='faults.mask']//failure", report))
        .contains("Spark gave '1'");
    assertThat(xpath.evaluate("//testsuite[@name='doubts.picky']//system-out", report))
        .contains("[few-answers]");
    assertThat(
            xpath.evaluate(
                "//testsuite[@name='sound.in_utc']/testcase[contains(@name, 'its schema')]/@name",
                report))
        .contains("its schema is current \\ud83d");
    assertThat(xpath.evaluate("//testsuite[@name='sound.noon']//skipped/@message", report))
        .isEqualTo("no spark body");
  }
}
