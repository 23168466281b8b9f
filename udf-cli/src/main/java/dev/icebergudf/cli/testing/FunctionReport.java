package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.verifier.VerifierReport;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that a run found out about one function.
 *
 * @param verifications one for each overload, if both engines ran
 * @param findings the mistakes in its bodies
 */
record FunctionReport(
    SourceFile source,
    List<CaseReport> cases,
    List<VerifierReport> verifications,
    List<Problem> findings) {
  String name() {
    return source.identifier().toString();
  }

  List<Problem> warnings() {
    return Stream.concat(
            findings.stream(), verifications.stream().flatMap(each -> each.warnings().stream()))
        .toList();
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
    generated.warnings().forEach(warning -> add(lines, warning.message(), warning.details()));
    if (!lines.isEmpty()) {
      return lines;
    }
    if (generated.isInconclusive()) {
      return List.of(
          "only %s of %s generated inputs gave a value in both engines, which proves nothing"
              .formatted(generated.values(), generated.compared()),
          "Add a test with typical arguments, or rule the others out with 'assume'.");
    }
    boolean tested =
        own.stream().anyMatch(each -> each.results().containsKey(CaseReport.AGREEMENT));
    return generated.compared() > 0 || tested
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
