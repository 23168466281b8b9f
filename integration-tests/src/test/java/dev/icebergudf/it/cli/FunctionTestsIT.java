package dev.icebergudf.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** One run of {@code test} on a library in which some functions are wrong, each in its own way. */
class FunctionTestsIT {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path folder;

  private static String out;

  @BeforeAll
  static void run() throws IOException, InterruptedException {
    Path launcher = CommandRun.unpackArchive(folder.resolve("home")).resolve("bin/iceberg-udf");
    String library =
        CommandRun.ROOT.resolve("integration-tests/src/test/resources/faulty-library").toString();
    out =
        CommandRun.start(launcher, folder, "test", library, "--junit-xml", "reports/udf.xml")
            .expectStatus(1);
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
        .containsPattern("faults.untested +2 passed, 2 FAILED +2 passed, 2 FAILED")
        .containsPattern("Trino: the body does not compile: .*no_such_function")
        .containsPattern("Spark: the body does not compile: .*no_such_table");
  }

  @Test
  void countsDuplicateRows() {
    assertThat(out).containsPattern("faults.twice +1 passed, 1 FAILED +1 passed, 1 FAILED +agree");
  }

  @Test
  void reportsAFailedSetUp() {
    assertThat(out).containsPattern("Trino: the setup on line 2 failed: .*absent");
  }

  @Test
  void givesEachFileTablesOfItsOwn() {
    assertThat(out)
        .containsPattern("sound.eu.rates +1 passed +1 passed +agree")
        .containsPattern("sound.eu.rates_again +1 passed +1 passed +agree");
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
  void writesJunitXml() throws Exception {
    Document report =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("reports/udf.xml").toFile());
    var xpath = XPathFactory.newInstance().newXPath();

    assertThat(xpath.evaluate("/testsuites/@failures", report))
        .isEqualTo("11")
        .isEqualTo(xpath.evaluate("count(//failure)", report));
    assertThat(xpath.evaluate("/testsuites/@tests", report))
        .isEqualTo(xpath.evaluate("count(//testcase)", report));
    assertThat(xpath.evaluate("//testsuite[@name='faults.wrong']//failure", report))
        .contains("expected '<A&B>'");
    assertThat(xpath.evaluate("//testsuite[@name='faults.half']/testcase[failure]/@name", report))
        .isEqualTo("faults.half(7) [Both]");
    assertThat(xpath.evaluate("//skipped/@message", report)).isEqualTo("no spark body");
  }
}
