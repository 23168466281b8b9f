package dev.icebergudf.cli.testing;

import com.google.common.io.MoreFiles;
import com.google.common.xml.XmlEscapers;
import dev.icebergudf.cli.testing.CheckResult.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Writes the report that CI systems read: a suite for each function, a case for each result. */
final class JunitXml {
  private JunitXml() {}

  static void write(Map<String, List<Verdict>> functions, Path file) throws IOException {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    List<Verdict> all = functions.values().stream().flatMap(List::stream).toList();
    xml.append("<testsuites name=\"iceberg-udf\" %s>\n".formatted(counts(all)));
    functions.forEach(
        (function, verdicts) -> {
          xml.append(
              "  <testsuite name=\"%s\" %s>\n".formatted(attribute(function), counts(verdicts)));
          for (Verdict verdict : verdicts) {
            verdict
                .parts()
                .forEach((part, result) -> xml.append(testCase(verdict.check(), part, result)));
          }
          xml.append("  </testsuite>\n");
        });
    xml.append("</testsuites>\n");
    MoreFiles.createParentDirectories(file);
    Files.writeString(file, xml);
  }

  private static String testCase(Check check, String part, CheckResult result) {
    String content =
        switch (result.status()) {
          case PASSED -> "";
          case SKIPPED -> "<skipped message=\"%s\"/>".formatted(attribute(result.detail()));
          case FAILED ->
              "<failure message=\"%s\">%s</failure>"
                  .formatted(
                      attribute(result.detail()),
                      XmlEscapers.xmlContentEscaper()
                          .escape(check.place() + "\n" + result.detail()));
        };
    return "    <testcase classname=\"%s\" name=\"%s\" file=\"%s\">%s</testcase>\n"
        .formatted(
            attribute(check.source().identifier()),
            attribute(check.title() + " [" + part + "]"),
            attribute(check.source().file()),
            content);
  }

  private static String counts(List<Verdict> verdicts) {
    List<Status> statuses =
        verdicts.stream()
            .flatMap(verdict -> verdict.parts().values().stream())
            .map(CheckResult::status)
            .toList();
    return "tests=\"%s\" failures=\"%s\" errors=\"0\" skipped=\"%s\""
        .formatted(
            statuses.size(),
            Collections.frequency(statuses, Status.FAILED),
            Collections.frequency(statuses, Status.SKIPPED));
  }

  private static String attribute(Object value) {
    return XmlEscapers.xmlAttributeEscaper().escape(value.toString());
  }
}
