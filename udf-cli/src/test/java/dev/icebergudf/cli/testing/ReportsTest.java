package dev.icebergudf.cli.testing;

import static dev.icebergudf.cli.Workspace.scalar;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.testing.changes.Effect;
import dev.icebergudf.cli.testing.findings.Diagnostic;
import dev.icebergudf.cli.testing.verifier.VersionReport;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReportsTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void compilingIsNotPassingAndOneEngineIsNotBoth() throws IOException {
    SourceFile source = read(scalar("x"));
    TestReport report =
        report(
            source,
            false,
            List.of(),
            caseOf(source, TestResult.COMPILED, TestResult.COMPILED),
            caseOf(source, TestResult.skipped("no trino body", false), TestResult.PASSED));

    assertThat(printed(report))
        .containsPattern("n.f +1 compiles, 1 skipped \\(no trino body\\) +1 passed, 1 compiles")
        .contains("0 passed, 0 failed, 1 skipped, 1 only compiled.");
  }

  @ParameterizedTest
  @EnumSource(Finding.class)
  void aFindingFailsOrWarnsByItsNameAsTheDocsSay(Finding finding) throws IOException {
    SourceFile source = read(scalar("x"));
    TestReport report =
        report(
            source,
            false,
            List.of(new Diagnostic(finding, new Problem(source.file(), 2, "it is so"))));
    String title = "it is so [" + finding + "]";

    assertThat(report.failed()).isEqualTo(finding.isError());
    assertThat(printed(report).contains("FAILED " + title)).isEqualTo(finding.isError());
    assertThat(report.warnings().toString().contains(title)).isNotEqualTo(finding.isError());
    assertThat(Path.of("../docs/testing.md"))
        .content(UTF_8)
        .contains("| `%s` | %s |".formatted(finding, finding.isError() ? "Fails" : "Warns"));
  }

  @Test
  void usersTextStaysTextInMarkdown() throws IOException {
    String name = "n.a|`b<i>\n# c";
    VersionReport answers =
        new VersionReport(
            VersionReport.Outcome.CHANGED,
            "1 of 2 changed",
            List.of(
                new VersionReport.ChangedCall("n.f('\r\n```')", List.of("````", "<img src=x>"))));
    Effect effect =
        new Effect(name, "calls", List.of(new FunctionIdentifier(List.of("n"), "*g*")), answers);

    assertThat(
            MarkdownReport.render(
                report(read(scalar("x")), false, List.of()),
                Optional.of(new ChangeReport(List.of(effect)))))
        .startsWith(
            """
            ## Changes

            Against the store: 1 change, 1 with other answers.

            | Function | Change | Answers |
            | --- | --- | --- |
            | `` n.a\\|`b<i>\\n# c `` | calls `n.*g*` | 1 of 2 changed |

            `````text
            CHANGED n.f('\\r\\n```')
              ````
              <img src=x>
            `````

            ## Tests
            """);
  }

  @Test
  void markdownLeavesOutTheTestsOfASecureFunction() throws IOException {
    SourceFile source = read(scalar("x") + "    tests: [{args: [\"length('cumin')\"], expect: 2}]");
    TestResult wrong = TestResult.failed("but got 'saffron'");
    CaseReport failed = caseOf(source, wrong, wrong);

    assertThat(MarkdownReport.render(report(source, false, List.of(), failed), Optional.empty()))
        .contains("cumin", "saffron");
    assertThat(MarkdownReport.render(report(source, true, List.of(), failed), Optional.empty()))
        .contains("FAILED a test of n.f(int)", "f.yaml:5")
        .doesNotContain("cumin", "saffron");
  }

  private SourceFile read(String yaml) throws IOException {
    workspace.write("n/f.yaml", yaml);
    return Sources.read(workspace.sources()).get(0);
  }

  private static CaseReport caseOf(SourceFile source, TestResult trino, TestResult spark) {
    Routine routine = new Routine(source.identifier(), source.writtenOverloads().get(0));
    return CaseReport.of(
        TestCase.of(source, routine).get(0),
        new TreeMap<>(Map.of(Dialect.TRINO, trino, Dialect.SPARK, spark)));
  }

  private static TestReport report(
      SourceFile source, boolean isSecure, List<Diagnostic> findings, CaseReport... cases) {
    return new TestReport(
        List.of(new FunctionReport(source, List.of(cases), List.of(), findings, isSecure)),
        List.of(),
        Optional.empty());
  }

  private static String printed(TestReport report) {
    StringWriter text = new StringWriter();
    report.print(new PrintWriter(text));
    return text.toString();
  }
}
