package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.inputs.Comparison;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that a run found out about one function.
 *
 * @param comparisons one for each overload, if both engines ran
 * @param findings the mistakes in its bodies
 */
record FunctionReport(
    SourceFile source,
    List<Verdict> verdicts,
    List<Comparison> comparisons,
    List<Problem> findings) {
  String name() {
    return source.identifier().toString();
  }

  List<Problem> warnings() {
    return Stream.concat(
            findings.stream(), comparisons.stream().flatMap(each -> each.warnings().stream()))
        .toList();
  }
}
