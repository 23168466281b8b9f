package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.testing.findings.Diagnostic;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The report for a pull request. Users' text stands only in code spans and fenced blocks, where
 * nothing is markup. Its readers need not be the sources' readers, so it leaves out the calls and
 * the answers of secure functions.
 */
public final class MarkdownReport {
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private final StringBuilder text = new StringBuilder();

  private MarkdownReport() {}

  public static void write(TestReport tests, Optional<ChangeReport> changes, Path file)
      throws IOException {
    MoreFiles.createParentDirectories(file);
    Files.writeString(file, render(tests, changes));
  }

  static String render(TestReport tests, Optional<ChangeReport> changes) {
    MarkdownReport report = new MarkdownReport();
    changes.ifPresent(report::addChanges);
    report.addTests(tests);
    return report.text.toString().stripTrailing() + "\n";
  }

  private void addChanges(ChangeReport changes) {
    paragraph("## Changes");
    paragraph(changes.summary());
    table(ChangeReport.HEADER, changes.rows(MarkdownReport::codeInCell));
    changes.changedCalls().forEach(call -> block(call.lines()));
  }

  private void addTests(TestReport tests) {
    paragraph("## Tests");
    if (tests.breakdown().isPresent()) {
      paragraph("An engine could not be started, so the run ended early.");
    }
    paragraph(tests.summary());
    for (FunctionReport function : tests.functions()) {
      function.failures(/* withSecrets= */ false).forEach(failure -> block(failure.lines()));
    }
    tests.notes().forEach(this::warning);
    for (FunctionReport function : tests.functions()) {
      for (Diagnostic each : function.findings()) {
        if (!each.finding().isError()) {
          Problem named = each.named();
          warning(
              function.isSecure()
                  ? new Problem(named.file(), named.line(), named.message())
                  : named);
        }
      }
    }
    ResultTable results = ResultTable.of(tests.functions());
    List<List<String>> rows = new ArrayList<>();
    for (List<String> row : results.rows()) {
      rows.add(Stream.concat(Stream.of(codeInCell(row.get(0))), row.stream().skip(1)).toList());
    }
    table(results.header(), rows);
  }

  private void warning(Problem warning) {
    block(("warning: " + warning).lines().toList());
  }

  private void table(List<String> header, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      paragraph(
          Stream.concat(Stream.of(header, Collections.nCopies(header.size(), "---")), rows.stream())
              .map(cells -> "| " + String.join(" | ", cells) + " |")
              .collect(joining("\n")));
    }
  }

  private void block(List<String> lines) {
    String content = String.join("\n", lines);
    String fence = fence(content, 3);
    paragraph(fence + "text\n" + content + "\n" + fence);
  }

  private void paragraph(String markdown) {
    text.append(markdown).append("\n\n");
  }

  /**
   * A table is split at its pipes before code spans are read, so a pipe needs its escape here too.
   */
  private static String codeInCell(String name) {
    String content = Printable.line(name).replace("|", "\\|");
    String fence = fence(content, 1);
    String padding = fence.length() == 1 ? "" : " ";
    return fence + padding + content + padding + fence;
  }

  /** More backticks than the content has in a row, so that nothing in it can end the code. */
  private static String fence(String content, int least) {
    int longest =
        BACKTICKS.matcher(content).results().mapToInt(run -> run.group().length()).max().orElse(0);
    return "`".repeat(Math.max(least, longest + 1));
  }
}
