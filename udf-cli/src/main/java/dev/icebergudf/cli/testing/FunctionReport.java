package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.verifier.VerifierReport;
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
}
