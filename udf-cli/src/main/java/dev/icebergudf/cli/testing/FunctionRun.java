package dev.icebergudf.cli.testing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.findings.Inspection;
import dev.icebergudf.cli.testing.inputs.Comparer;
import dev.icebergudf.cli.testing.inputs.Comparison;
import dev.icebergudf.cli.testing.rig.LostEngineException;
import dev.icebergudf.cli.testing.rig.Probes;
import dev.icebergudf.cli.testing.rig.Rig;
import dev.icebergudf.cli.testing.rig.Syntax;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tests one function: first its examples, then its bodies, then generated inputs. */
final class FunctionRun {
  private record Overload(Target target, Inspection inspection, Optional<Comparer> comparer) {}

  private final SourceFile source;
  private final Probes probes;
  private final List<Overload> overloads = new ArrayList<>();

  FunctionRun(SourceFile source, Syntax syntax, boolean inBothEngines) {
    this.source = source;
    probes = new Probes(source);
    for (Definition definition : source.metadata().definitions()) {
      Target target = new Target(source.identifier(), definition);
      overloads.add(
          new Overload(
              target,
              new Inspection(source, target, syntax, probes),
              inBothEngines
                  ? Optional.of(new Comparer(source, target, syntax, probes))
                  : Optional.empty()));
    }
  }

  /** What must be published before it runs. */
  Probes probes() {
    return probes;
  }

  FunctionReport run(Rig rig) {
    List<Verdict> verdicts = new ArrayList<>();
    List<Comparison> comparisons = new ArrayList<>();
    List<Problem> findings = new ArrayList<>();
    Set<Integer> linesWithWarnings = new HashSet<>();
    for (Overload overload : overloads) {
      List<Verdict> own = check(rig, overload.target());
      verdicts.addAll(own);
      Set<Dialect> ready =
          rig.engines().stream().filter(engine -> isReady(engine, own)).collect(toSet());
      int line = source.notesOn(overload.target().overload()).line();
      try {
        findings.addAll(overload.inspection().run(rig, ready));
      } catch (LostEngineException e) {
        findings.add(
            new Problem(
                source.file(),
                line,
                overload.target() + " was not inspected",
                e.getMessage().lines().toList()));
      }
      if (overload.comparer().isPresent()) {
        Comparer comparer = overload.comparer().get();
        // The overloads that defaults make would only repeat a difference.
        boolean repeats = line > 0 && linesWithWarnings.contains(line);
        Comparison comparison =
            comparer
                .whyNot()
                .or(() -> whyNotCompare(own, ready))
                .or(() -> Optional.of("see the warning").filter(why -> repeats))
                .map(why -> Comparison.skipped(overload.target(), why))
                .orElseGet(() -> comparer.run(rig));
        comparisons.add(comparison);
        comparison.warnings().forEach(warning -> linesWithWarnings.add(line));
      }
    }
    return new FunctionReport(source, verdicts, comparisons, findings);
  }

  private List<Verdict> check(Rig rig, Target target) {
    List<Check> checks = Check.of(source, target);
    Map<Dialect, Map<Check, CheckResult>> results =
        rig.inEach(session -> new CheckRunner(session, source, target).run(checks));
    List<Verdict> verdicts = new ArrayList<>();
    for (Check check : checks) {
      Map<Dialect, CheckResult> byEngine = new EnumMap<>(Dialect.class);
      results.forEach((engine, all) -> byEngine.put(engine, requireNonNull(all.get(check))));
      verdicts.add(new Verdict(check, byEngine));
    }
    return verdicts;
  }

  /** Whether the body compiles there. A finding may well explain a wrong answer. */
  private static boolean isReady(Dialect engine, List<Verdict> verdicts) {
    return verdicts.stream()
        .map(verdict -> requireNonNull(verdict.results().get(engine)))
        .anyMatch(CheckResult::compiled);
  }

  private static Optional<String> whyNotCompare(List<Verdict> verdicts, Set<Dialect> ready) {
    if (verdicts.stream().anyMatch(verdict -> verdict.status() == CheckResult.Status.FAILED)) {
      return Optional.of("tests failed");
    }
    return ready.size() < Dialect.values().length
        ? Optional.of("an engine was skipped")
        : Optional.empty();
  }
}
