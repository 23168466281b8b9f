package dev.icebergudf.trinozip;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestReportsTest {
  @TempDir private Path folder;

  @Test
  void countsTestsAndSaysEachFailureOnce() throws IOException {
    String stopped =
        """
        <error message="Trino stopped on SELECT 1">java.lang.IllegalStateException: Trino stopped
        Caused by: dev.icebergudf.sandbox.process.EngineException: Trino has stopped: see log</error>""";
    Files.writeString(
        folder.resolve("TEST-rules.xml"),
        """
        <testsuite>
          <testcase classname="it.ScopeIT" name="passes(Session)[1]"/>
          <testcase classname="it.DifferentialIT" name="agrees"><skipped/></testcase>
          <testcase classname="it.TypesIT" name="wrong(Session)[1]">
            <failure message="&#10;Expected 1&#10;but was 2"/>
          </testcase>
          <testcase classname="it.TypesIT" name="first">%s</testcase>
          <testcase classname="it.TypesIT" name="second">%<s</testcase>
        </testsuite>"""
            .formatted(stopped));

    TestReports reports = TestReports.read(folder);
    assertThat(reports.passed()).isEqualTo(1);
    assertThat(reports.skipped()).isEqualTo(1);
    assertThat(reports.hasPassesIn("ScopeIT")).isTrue();
    assertThat(reports.hasPassesIn("DifferentialIT")).isFalse();
    assertThat(reports.describeFailures().lines())
        .containsExactly(
            "TypesIT.wrong: Expected 1", "TypesIT.first and 1 more: Trino has stopped: see log");
  }

  @Test
  void noReportsAreNoPasses() throws IOException {
    assertThat(TestReports.read(folder.resolve("none")).hasPassesIn("ScopeIT")).isFalse();
  }
}
