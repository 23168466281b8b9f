package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import dev.icebergudf.cli.testing.TestResult.Status;
import dev.icebergudf.cli.testing.findings.Diagnostic;
import dev.icebergudf.cli.testing.verifier.VerifierReport;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes the report that CI systems read: a suite for each function, a case for each result. */
final class JunitXml {
  /** One case. A warning that is no failure passes, with its text as the case's output. */
  private record Case(String name, String place, Status status, String detail) {}

  private JunitXml() {}

  static void write(List<FunctionReport> functions, boolean strict, Path file) throws IOException {
    List<List<Case>> suites =
        functions.stream()
            .map(each -> cases(each, strict ? Status.FAILED : Status.PASSED))
            .toList();
    MoreFiles.createParentDirectories(file);
    try (Writer out = Files.newBufferedWriter(file)) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      startGroup(
          xml, "\n", "testsuites", "iceberg-udf", suites.stream().flatMap(List::stream).toList());
      for (int i = 0; i < functions.size(); i++) {
        startGroup(xml, "\n  ", "testsuite", functions.get(i).name(), suites.get(i));
        for (Case each : suites.get(i)) {
          writeCase(xml, functions.get(i), each);
        }
        xml.writeCharacters("\n  ");
        xml.writeEndElement();
      }
      xml.writeCharacters("\n");
      xml.writeEndElement();
      xml.writeCharacters("\n");
      xml.flush();
    } catch (XMLStreamException e) {
      throw new IOException("Cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private static List<Case> cases(FunctionReport function, Status ofWarning) {
    List<Case> cases = new ArrayList<>();
    for (CaseReport report : function.cases()) {
      TestCase test = report.testCase();
      for (Map.Entry<String, TestResult> each : report.results().entrySet()) {
        String name = test.title() + " [" + each.getKey() + "]";
        cases.add(new Case(name, test.place(), each.getValue().status(), each.getValue().detail()));
      }
    }
    String file = function.source().file().toString();
    for (VerifierReport each : function.verifications()) {
      if (each.tally().compared() > 0 || !each.findings().isEmpty()) {
        cases.add(caseOf(each.routine() + " [Generated inputs]", file, each.findings(), ofWarning));
      }
    }
    if (!function.mistakes().isEmpty()) {
      cases.add(caseOf(function.name() + " [Findings]", file, function.mistakes(), ofWarning));
    }
    return cases;
  }

  private static Case caseOf(
      String name, String file, List<Diagnostic> findings, Status ofWarning) {
    String detail = findings.stream().map(each -> each.named().toString()).collect(joining("\n"));
    if (findings.stream().anyMatch(each -> each.finding().isError())) {
      return new Case(name, file, Status.FAILED, detail);
    }
    return new Case(name, file, findings.isEmpty() ? Status.PASSED : ofWarning, detail);
  }

  private static void startGroup(
      XMLStreamWriter xml, String indent, String element, String name, List<Case> cases)
      throws XMLStreamException {
    List<Status> statuses = cases.stream().map(Case::status).toList();
    xml.writeCharacters(indent);
    xml.writeStartElement(element);
    writeAttribute(xml, "name", name);
    writeAttribute(xml, "tests", statuses.size());
    writeAttribute(xml, "failures", Collections.frequency(statuses, Status.FAILED));
    writeAttribute(xml, "errors", 0);
    writeAttribute(xml, "skipped", Collections.frequency(statuses, Status.SKIPPED));
  }

  private static void writeCase(XMLStreamWriter xml, FunctionReport function, Case each)
      throws XMLStreamException {
    xml.writeCharacters("\n    ");
    xml.writeStartElement("testcase");
    writeAttribute(xml, "classname", function.name());
    writeAttribute(xml, "name", each.name());
    writeAttribute(xml, "file", function.source().file());
    String detail = String.join("\n", Printable.lines(each.detail()));
    switch (each.status()) {
      case PASSED, COMPILED -> {
        if (!detail.isEmpty()) {
          xml.writeStartElement("system-out");
          xml.writeCharacters(detail);
          xml.writeEndElement();
        }
      }
      case SKIPPED -> {
        xml.writeEmptyElement("skipped");
        xml.writeAttribute("message", detail);
      }
      case FAILED -> {
        xml.writeStartElement("failure");
        xml.writeAttribute("message", detail);
        xml.writeCharacters(Printable.line(each.place()) + "\n" + detail);
        xml.writeEndElement();
      }
    }
    xml.writeEndElement();
  }

  /** The writer does not check characters, but XML allows all that are printable. */
  private static void writeAttribute(XMLStreamWriter xml, String name, Object value)
      throws XMLStreamException {
    xml.writeAttribute(name, Printable.line(value));
  }
}
