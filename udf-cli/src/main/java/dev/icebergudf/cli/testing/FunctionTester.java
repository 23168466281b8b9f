package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.engines.LostEngineException;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.findings.Diagnostic;
import dev.icebergudf.cli.testing.findings.Inspection;
import dev.icebergudf.cli.testing.verifier.AcceptedDifferences;
import dev.icebergudf.cli.testing.verifier.Verifier;
import dev.icebergudf.cli.testing.verifier.VerifierConfig;
import dev.icebergudf.cli.testing.verifier.VerifierReport;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Tests one function: first its test cases, then its bodies, then generated inputs. */
final class FunctionTester {
  private final SourceFile source;
  private final List<Session> sessions;
  private final Probes probes;
  private final Set<Routine> routines = new LinkedHashSet<>();
  private final Map<Routine, Inspection> inspections = new HashMap<>();
  private final Map<Routine, Verifier> verifiers = new HashMap<>();
  private final Set<Finding> foundInDefinition = EnumSet.noneOf(Finding.class);
  private final SourceParser parser;
  private final VerifierConfig config;

  FunctionTester(
      SourceFile source, List<Session> sessions, SourceParser parser, VerifierConfig config) {
    this.config = config;
    this.source = source;
    this.sessions = sessions;
    this.parser = parser;
    probes = new Probes(source);
  }

  /** Has it look for mistakes in a routine's bodies. */
  void addInspection(Routine routine) {
    inspections.put(routine, new Inspection(source, routine, parser, probes));
  }

  /** Has it run a routine's test cases, and compare the engines if it has both. */
  void addTests(Routine routine) {
    routines.add(routine);
    if (sessions.size() > 1) {
      verifiers.put(routine, new Verifier(routine, sessions, parser, probes, config));
    }
  }

  /** What must be published before it runs. */
  Probes probes() {
    return probes;
  }

  FunctionReport run() {
    FunctionReport report =
        new FunctionReport(
            source,
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            routines.stream().anyMatch(parser::reachesSecure));
    routines.forEach(routine -> run(routine, report));
    return report;
  }

  private void run(Routine routine, FunctionReport report) {
    List<TestCase> cases = TestCase.of(source, routine);
    Map<Dialect, List<TestResult>> results =
        Session.inEach(
            sessions, session -> new TestRunner(session, source, routine, parser).run(cases));
    List<CaseReport> caseReports =
        IntStream.range(0, cases.size())
            .mapToObj(
                i -> CaseReport.of(cases.get(i), Maps.transformValues(results, all -> all.get(i))))
            .map(this::excuse)
            .toList();
    report.cases().addAll(caseReports);

    // A body is inspected even if its tests fail, since a finding may explain a wrong answer.
    Set<Dialect> compiled =
        caseReports.stream()
            .flatMap(each -> each.dialectsWhere(TestResult::compiled).stream())
            .collect(toSet());
    Inspection inspection = inspections.get(routine);
    if (inspection != null) {
      // The overloads that defaults make would only repeat what their definition has.
      if (source.notesOn(routine.overload()).omitted().isEmpty()) {
        foundInDefinition.clear();
      }
      List<Diagnostic> found =
          inspection.run(sessions, compiled).stream()
              .filter(each -> !foundInDefinition.contains(each.finding()))
              .toList();
      found.forEach(each -> foundInDefinition.add(each.finding()));
      report.mistakes().addAll(found);
    }

    Verifier verifier = verifiers.get(routine);
    if (verifier != null) {
      report
          .verifications()
          .add(
              verifier
                  .skipReason()
                  .or(() -> skipReason(routine, caseReports, compiled, report))
                  .map(why -> VerifierReport.skipped(routine, why))
                  .orElseGet(verifier::run));
    }
  }

  private CaseReport excuse(CaseReport report) {
    TestCase testCase = report.testCase();
    if (report.status() != TestResult.Status.FAILED || sessions.size() < 2) {
      return report;
    }
    Set<Dialect> passed = report.dialectsWhere(each -> each.status() == TestResult.Status.PASSED);
    if (passed.size() == sessions.size()
        && config.isWaivedBy(source.notesOn(testCase.routine().overload()))) {
      return report.excusedBy(Finding.ENGINES_DIFFER.toString());
    }
    AcceptedDifferences accepted = new AcceptedDifferences(source, testCase.routine());
    try {
      return testCase
          .test()
          .flatMap(
              test ->
                  Session.asUser(
                      sessions, test.user(), () -> accepted.excuse(test, passed, sessions)))
          .map(difference -> report.excusedBy(difference.toString()))
          .orElse(report);
    } catch (LostEngineException e) {
      return report;
    }
  }

  private Optional<String> skipReason(
      Routine routine, List<CaseReport> cases, Set<Dialect> compiled, FunctionReport report) {
    if (cases.stream().anyMatch(each -> each.status() == TestResult.Status.FAILED)) {
      return Optional.of("tests failed");
    }
    if (compiled.size() < sessions.size()) {
      return Optional.of("an engine was skipped");
    }
    // The overloads that defaults make share a line, and would only repeat a difference.
    int line = source.notesOn(routine.overload()).line();
    boolean repeats =
        report.verifications().stream()
            .filter(each -> each.has(Finding.ENGINES_DIFFER))
            .anyMatch(each -> line > 0 && source.notesOn(each.routine().overload()).line() == line);
    return repeats ? Optional.of("a longer overload differs") : Optional.empty();
  }
}
