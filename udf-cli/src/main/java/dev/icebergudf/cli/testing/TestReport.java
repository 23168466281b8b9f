package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.testing.TestResult.Status;
import dev.icebergudf.cli.testing.findings.Diagnostic;
import dev.icebergudf.cli.text.TextTable;
import dev.icebergudf.sandbox.process.EngineException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The results of a run: a table of function by engine, and what went wrong in each failure.
 *
 * @param notes warnings about the run as a whole
 * @param breakdown what ended the run before its last function
 */
public record TestReport(
    List<FunctionReport> functions, List<Problem> notes, Optional<EngineException> breakdown) {
  /** The findings that fail a run only under {@code --strict}. */
  public List<Problem> warnings() {
    return Stream.concat(
            notes.stream(),
            findings().filter(each -> !each.finding().isError()).map(Diagnostic::named))
        .toList();
  }

  /** Throws what kept the run from its end, if anything did. */
  public void checkComplete() {
    if (breakdown.isPresent()) {
      throw breakdown.get();
    }
  }

  public boolean failed() {
    return failureCount() > 0;
  }

  public void print(PrintWriter out) {
    if (!functions.isEmpty()) {
      ResultTable results = ResultTable.of(functions);
      TextTable table = new TextTable(results.header());
      results.rows().forEach(table::add);
      table.lines().forEach(out::println);
    }
    for (FunctionReport function : functions) {
      for (Section failure : function.failures(/* withSecrets= */ true)) {
        out.println();
        failure.lines().forEach(out::println);
      }
    }
    out.println();
    out.println(summary());
  }

  /** Under {@code strict}, a warning is a case that failed. */
  public void writeJunitXml(Path file, boolean strict) throws IOException {
    JunitXml.write(functions, strict, file);
  }

  /** A finding that is an error counts as one failure. */
  String summary() {
    long compiled = count(Status.COMPILED);
    return "%s passed, %s failed, %s skipped%s."
        .formatted(
            count(Status.PASSED),
            failureCount(),
            count(Status.SKIPPED),
            compiled == 0 ? "" : ", " + compiled + " only compiled");
  }

  private long failureCount() {
    return count(Status.FAILED) + findings().filter(each -> each.finding().isError()).count();
  }

  private Stream<Diagnostic> findings() {
    return functions.stream().flatMap(each -> each.findings().stream());
  }

  private long count(Status status) {
    return functions.stream()
        .flatMap(each -> each.cases().stream())
        .filter(each -> each.status() == status)
        .count();
  }
}
