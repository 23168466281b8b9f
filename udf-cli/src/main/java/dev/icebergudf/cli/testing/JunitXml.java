package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.escape.Escaper;
import com.google.common.io.MoreFiles;
import com.google.common.xml.XmlEscapers;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.testing.CheckResult.Status;
import dev.icebergudf.cli.testing.inputs.Comparison;
import dev.icebergudf.cli.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes the report that CI systems read: a suite for each function, a case for each result. */
final class JunitXml {
  /** One case. A warning that is no failure passes, with its text as the case's output. */
  private record Case(String name, String place, Status status, String detail) {}

  private JunitXml() {}

  static void write(List<FunctionReport> functions, boolean strict, Path file) throws IOException {
    StringBuilder suites = new StringBuilder();
    List<Case> all = new ArrayList<>();
    for (FunctionReport function : functions) {
      List<Case> cases = cases(function, strict ? Status.FAILED : Status.PASSED);
      all.addAll(cases);
      suites.append(
          "  <testsuite name=\"%s\" %s>\n".formatted(attribute(function.name()), counts(cases)));
      cases.forEach(each -> suites.append(element(function, each)));
      suites.append("  </testsuite>\n");
    }
    MoreFiles.createParentDirectories(file);
    Files.writeString(
        file,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"iceberg-udf\" %s>\n%s</testsuites>\n"
            .formatted(counts(all), suites));
  }

  private static List<Case> cases(FunctionReport function, Status ofWarning) {
    List<Case> cases = new ArrayList<>();
    for (Verdict verdict : function.verdicts()) {
      Check check = verdict.check();
      verdict
          .parts()
          .forEach(
              (part, result) ->
                  cases.add(
                      new Case(
                          check.title() + " [" + part + "]",
                          check.place(),
                          result.status(),
                          result.detail())));
    }
    for (Comparison comparison : function.comparisons()) {
      if (comparison.compared() > 0 || !comparison.warnings().isEmpty()) {
        cases.add(
            warnings(
                function,
                comparison.target() + " [Generated inputs]",
                comparison.warnings(),
                ofWarning));
      }
    }
    if (!function.findings().isEmpty()) {
      cases.add(
          warnings(function, function.name() + " [Findings]", function.findings(), ofWarning));
    }
    return cases;
  }

  private static Case warnings(
      FunctionReport function, String name, List<Problem> warnings, Status ofWarning) {
    String detail = warnings.stream().map(Problem::toString).collect(joining("\n"));
    return new Case(
        name,
        function.source().file().toString(),
        warnings.isEmpty() ? Status.PASSED : ofWarning,
        detail);
  }

  private static String element(FunctionReport function, Case each) {
    String detail = String.join("\n", Printable.lines(each.detail()));
    String message = XmlEscapers.xmlAttributeEscaper().escape(detail);
    Escaper text = XmlEscapers.xmlContentEscaper();
    String content =
        switch (each.status()) {
          case PASSED ->
              detail.isEmpty() ? "" : "<system-out>%s</system-out>".formatted(text.escape(detail));
          case SKIPPED -> "<skipped message=\"%s\"/>".formatted(message);
          case FAILED ->
              "<failure message=\"%s\">%s</failure>"
                  .formatted(message, text.escape(Printable.line(each.place()) + "\n" + detail));
        };
    return "    <testcase classname=\"%s\" name=\"%s\" file=\"%s\">%s</testcase>\n"
        .formatted(
            attribute(function.name()),
            attribute(each.name()),
            attribute(function.source().file()),
            content);
  }

  private static String counts(List<Case> cases) {
    List<Status> statuses = cases.stream().map(Case::status).toList();
    return "tests=\"%s\" failures=\"%s\" errors=\"0\" skipped=\"%s\""
        .formatted(
            statuses.size(),
            Collections.frequency(statuses, Status.FAILED),
            Collections.frequency(statuses, Status.SKIPPED));
  }

  private static String attribute(Object value) {
    return XmlEscapers.xmlAttributeEscaper().escape(Printable.line(value));
  }
}
