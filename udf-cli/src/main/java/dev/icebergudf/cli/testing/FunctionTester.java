package dev.icebergudf.cli.testing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.findings.Inspection;
import dev.icebergudf.cli.testing.verifier.Verifier;
import dev.icebergudf.cli.testing.verifier.VerifierReport;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
  private final Map<Routine, Inspection> inspections = new LinkedHashMap<>();
  private final Map<Routine, Verifier> verifiers = new HashMap<>();

  FunctionTester(SourceFile source, List<Session> sessions, SourceParser parser) {
    this.source = source;
    this.sessions = sessions;
    probes = new Probes(source);
    for (Routine routine : Routine.allOf(source.identifier(), source.metadata())) {
      inspections.put(routine, new Inspection(source, routine, parser, probes));
      if (sessions.size() > 1) {
        verifiers.put(routine, new Verifier(source, routine, sessions, parser, probes));
      }
    }
  }

  /** What must be published before it runs. */
  Probes probes() {
    return probes;
  }

  FunctionReport run() {
    FunctionReport report =
        new FunctionReport(source, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    inspections.keySet().forEach(routine -> run(routine, report));
    return report;
  }

  private void run(Routine routine, FunctionReport report) {
    List<TestCase> cases = TestCase.of(source, routine);
    Map<Dialect, List<TestResult>> results =
        Session.inEach(sessions, session -> new TestRunner(session, source, routine).run(cases));
    List<CaseReport> caseReports =
        IntStream.range(0, cases.size())
            .mapToObj(
                i -> CaseReport.of(cases.get(i), Maps.transformValues(results, all -> all.get(i))))
            .toList();
    report.cases().addAll(caseReports);

    // A body is inspected even if its tests fail, since a finding may explain a wrong answer.
    Set<Dialect> compiled =
        Maps.filterValues(results, all -> all.stream().anyMatch(TestResult::compiled)).keySet();
    report.findings().addAll(requireNonNull(inspections.get(routine)).run(sessions, compiled));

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
            .flatMap(each -> each.warnings().stream())
            .anyMatch(warning -> line > 0 && warning.line() == line);
    return repeats ? Optional.of("see the warning") : Optional.empty();
  }
}
