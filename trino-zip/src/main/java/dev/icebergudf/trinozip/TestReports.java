package dev.icebergudf.trinozip;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** The tests in a folder of Failsafe's XML reports. */
record TestReports(List<TestCase> tests) {
  private static final int MAX_MESSAGES = 10;

  enum Status {
    PASSED,
    SKIPPED,
    FAILED
  }

  /** The class's name has no package, and the message is one line. */
  record TestCase(String className, String name, Status status, String message) {}

  static TestReports read(Path folder) throws IOException {
    List<TestCase> tests = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "TEST-*.xml")) {
        for (Path file : files) {
          NodeList cases = parse(file).getElementsByTagName("testcase");
          for (int i = 0; i < cases.getLength(); i++) {
            tests.add(testCase((Element) cases.item(i)));
          }
        }
      }
    }
    return new TestReports(List.copyOf(tests));
  }

  int passed() {
    return with(Status.PASSED).size();
  }

  int skipped() {
    return with(Status.SKIPPED).size();
  }

  List<TestCase> failures() {
    return with(Status.FAILED);
  }

  boolean hasPassesIn(String className) {
    return with(Status.PASSED).stream().anyMatch(test -> test.className().equals(className));
  }

  /** One line for each message, since all tests fail alike where Trino does not start. */
  String describeFailures() {
    return failures().stream()
        .collect(groupingBy(TestCase::message, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .limit(MAX_MESSAGES)
        .map(
            alike ->
                "%s.%s%s: %s"
                    .formatted(
                        alike.get(0).className(),
                        alike.get(0).name(),
                        alike.size() > 1 ? " and " + (alike.size() - 1) + " more" : "",
                        alike.get(0).message()))
        .collect(joining("\n"));
  }

  private List<TestCase> with(Status status) {
    return tests.stream().filter(test -> test.status() == status).toList();
  }

  private static TestCase testCase(Element test) {
    String className = test.getAttribute("classname").replaceFirst(".*\\.", "");
    String name = test.getAttribute("name").replaceFirst("[(\\[].*", "");
    for (String tag : List.of("failure", "error")) {
      if (test.getElementsByTagName(tag).item(0) instanceof Element failure) {
        return new TestCase(className, name, Status.FAILED, firstLine(failure));
      }
    }
    boolean skipped = test.getElementsByTagName("skipped").getLength() > 0;
    return new TestCase(className, name, skipped ? Status.SKIPPED : Status.PASSED, "");
  }

  /** Where Trino has stopped, the cause says which log to read. */
  private static String firstLine(Element failure) {
    return failure
        .getTextContent()
        .lines()
        .filter(line -> line.contains("EngineException: "))
        .map(line -> line.replaceFirst(".*EngineException: ", ""))
        .findFirst()
        .or(() -> failure.getAttribute("message").strip().lines().findFirst())
        .orElse(failure.getAttribute("type"));
  }

  private static Element parse(Path file) throws IOException {
    try {
      return DocumentBuilderFactory.newInstance()
          .newDocumentBuilder()
          .parse(file.toFile())
          .getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException(file + " is not a whole report: " + e.getMessage(), e);
    }
  }
}
