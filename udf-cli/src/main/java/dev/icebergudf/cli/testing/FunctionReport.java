package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.findings.Diagnostic;
import dev.icebergudf.cli.testing.verifier.VerifierReport;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that a run found out about one function.
 *
 * @param verifications one for each overload, if both engines ran
 * @param mistakes what the inspection of its bodies found
 * @param isSecure whether its answers may show the constants of a secure body
 */
record FunctionReport(
    SourceFile source,
    List<CaseReport> cases,
    List<VerifierReport> verifications,
    List<Diagnostic> mistakes,
    boolean isSecure) {
  String name() {
    return source.identifier().toString();
  }

  List<Diagnostic> findings() {
    return Stream.concat(
            mistakes.stream(), verifications.stream().flatMap(each -> each.findings().stream()))
        .toList();
  }

  /**
   * Its tests that have failed, and its findings that are errors.
   *
   * @param withSecrets whether to give the calls and answers of a secure function's tests
   */
  List<Section> failures(boolean withSecrets) {
    List<Section> failures = new ArrayList<>();
    for (CaseReport each : cases) {
      if (each.status() == TestResult.Status.FAILED) {
        TestCase test = each.testCase();
        failures.add(
            isSecure && !withSecrets
                ? new Section("FAILED a test of " + test.routine(), List.of("at " + test.place()))
                : each.failure());
      }
    }
    for (Diagnostic each : findings()) {
      if (each.finding().isError()) {
        Problem problem = each.problem();
        failures.add(
            new Section(
                "FAILED " + each.title(),
                Stream.concat(Stream.of("at " + problem.place()), problem.details().stream())
                    .toList()));
      }
    }
    return failures;
  }

  /**
   * The lines that say why a routine's two bodies are not shown to mean the same, or none. An
   * engine's message may quote a body, so of a secure function they say only what failed.
   */
  List<String> objectionsTo(Routine routine) {
    List<CaseReport> own =
        cases.stream().filter(each -> each.testCase().routine().equals(routine)).toList();
    VerifierReport generated =
        verifications.stream()
            .filter(each -> each.routine().equals(routine))
            .findFirst()
            .orElseThrow();
    List<String> lines = new ArrayList<>();
    for (CaseReport report : own) {
      report
          .results()
          .forEach(
              (column, result) -> {
                if (result.status() == TestResult.Status.FAILED) {
                  add(
                      lines,
                      "%s fails [%s]".formatted(report.testCase().title(), column),
                      result.detail().lines().toList());
                }
              });
    }
    generated.findings().forEach(each -> add(lines, each.title(), each.problem().details()));
    if (!lines.isEmpty()) {
      return lines;
    }
    boolean tested =
        own.stream().anyMatch(each -> each.results().containsKey(CaseReport.AGREEMENT));
    return generated.tally().compared() > 0 || tested
        ? List.of()
        : List.of(
            "nothing was compared: it has no test that runs in both engines, and generated inputs were skipped (%s)"
                .formatted(generated.skipReason().orElse("none gave a result")));
  }

  private void add(List<String> lines, String heading, List<String> details) {
    lines.add(heading);
    if (!source.metadata().secure()) {
      details.forEach(line -> lines.add("  " + line));
    }
  }
}
