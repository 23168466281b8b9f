package dev.icebergudf.cli.testing.inputs;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Literal;
import dev.icebergudf.cli.testing.rig.LostEngineException;
import dev.icebergudf.cli.testing.rig.Probes;
import dev.icebergudf.cli.testing.rig.Rig;
import dev.icebergudf.cli.testing.rig.Syntax;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares the engines on generated inputs of one overload. */
public final class Comparer {
  private static final int INPUTS = 200;

  /** How many times as many inputs are made, if an assumption may rule some out. */
  private static final int MOST_ROUNDS = 5;

  private static final int MOST_SHRINKINGS = 4;
  private static final int MOST_SMALLER_INPUTS = 100;
  private static final int MOST_LITERALS = 40;
  private static final int LONGEST_LITERAL = 200;

  private final SourceFile source;
  private final Target target;
  private final OverloadNotes notes;
  private final Optional<Tuples> arguments;
  private final Optional<Assumption> assumption;

  /** Adds the probes that it needs, which must be published before it runs. */
  public Comparer(SourceFile source, Target target, Syntax syntax, Probes probes) {
    this.source = source;
    this.target = target;
    notes = source.notesOn(target.overload());
    boolean wanted = whyNotWanted().isEmpty();
    arguments =
        wanted ? Tuples.of(target.overload().signature(), literals(syntax)) : Optional.empty();
    assumption =
        notes
            .assumption()
            .filter(
                sql ->
                    wanted
                        && Stream.of(Dialect.values())
                            .anyMatch(engine -> sql.in(engine.toString()).isPresent()))
            .map(sql -> new Assumption(target, sql, notes.omitted(), probes));
  }

  /** Why it will try no inputs. */
  public Optional<String> whyNot() {
    return whyNotWanted()
        .or(() -> arguments.isEmpty() ? Optional.of("no values of its types") : Optional.empty());
  }

  /** Runs in both engines, given the tables that the body reads. */
  public Comparison run(Rig rig) {
    try {
      Optional<String> fault = assumption.flatMap(condition -> condition.fault(rig));
      return fault.isPresent()
          ? unfinished("'assume' does not compile", fault.get())
          : compare(rig);
    } catch (LostEngineException e) {
      return unfinished(
          "generated inputs were not all compared; rule out costly ones with 'assume'",
          e.getMessage());
    }
  }

  private Comparison compare(Rig rig) {
    List<Input> generated =
        arguments
            .orElseThrow()
            .generate(
                assumption.isEmpty() ? INPUTS : INPUTS * MOST_ROUNDS, target.toString().hashCode());
    List<Input> inputs = new ArrayList<>();
    for (List<Input> some : Lists.partition(generated, INPUTS)) {
      if (inputs.size() < INPUTS) {
        inputs.addAll(allowed(rig, some));
      }
    }
    if (inputs.isEmpty()) {
      return Comparison.skipped(target, "all ruled out");
    }
    Trial trial = new Trial(rig, target, notes.tolerance());
    List<Input> compared = trial.run(inputs.subList(0, Math.min(INPUTS, inputs.size())));
    List<Difference> differences = trial.differences(compared);
    List<Problem> warnings = new ArrayList<>();
    // A wrong answer should not hide behind an error on a smaller input.
    for (boolean failure : List.of(false, true)) {
      differences.stream()
          .filter(difference -> difference.isFailure() == failure)
          .findFirst()
          .ifPresent(difference -> warnings.add(report(trial, shrink(rig, trial, difference))));
    }
    int errors = (int) compared.stream().filter(trial::failsInBoth).count();
    return new Comparison(target, compared.size(), errors, warnings, Optional.empty());
  }

  private Difference shrink(Rig rig, Trial trial, Difference found) {
    Difference smallest = found;
    for (int i = 0; i < MOST_SHRINKINGS; i++) {
      double size = smallest.input().size();
      List<Input> smaller =
          arguments.orElseThrow().simpler(smallest.input().values()).stream()
              .map(Input::of)
              .distinct()
              .filter(input -> input.size() < size)
              .sorted(Input.SMALLEST_FIRST)
              .limit(MOST_SMALLER_INPUTS)
              .toList();
      Optional<Difference> next =
          trial.differences(trial.run(allowed(rig, smaller))).stream()
              .filter(each -> each.isFailure() == found.isFailure())
              .findFirst();
      if (next.isEmpty()) {
        break;
      }
      smallest = next.get();
    }
    return smallest;
  }

  private Problem report(Trial trial, Difference found) {
    Optional<Difference> confirmed = trial.confirm(found.input());
    Difference shown = confirmed.orElse(found);
    List<String> details = new ArrayList<>(shown.outcomes());
    if (confirmed.isPresent()) {
      details.addAll(shown.asTest(target));
    } else {
      details.add(
          "That is among other calls in one query. On its own, the call gives no difference.");
    }
    details.add("If the function is not meant for this input, rule it out with 'assume'.");
    return new Problem(source.file(), notes.line(), shown.heading(target), details);
  }

  private List<Input> allowed(Rig rig, List<Input> inputs) {
    return assumption.map(condition -> condition.filter(rig, inputs)).orElse(inputs);
  }

  private Comparison unfinished(String what, String why) {
    Problem warning =
        new Problem(source.file(), notes.line(), target + ": " + what, why.lines().toList());
    return new Comparison(target, 0, 0, List.of(warning), Optional.of("see the warning"));
  }

  private Optional<String> whyNotWanted() {
    if (!Stream.of(Dialect.values()).allMatch(target::hasBodyFor)) {
      return Optional.of("needs both bodies");
    }
    if (!target.overload().currentVersion().deterministic()) {
      return Optional.of("not deterministic");
    }
    return notes
        .assumption()
        .filter(
            sql -> sql instanceof SourceSql.Shared both && both.text().equalsIgnoreCase("false"))
        .map(sql -> "all ruled out");
  }

  /** The constants of the tests' arguments, the bodies and the assumption. */
  private List<String> literals(Syntax syntax) {
    List<Map<Dialect, Body>> texts = new ArrayList<>();
    for (Definition overload : source.metadata().definitions()) {
      // The overloads that defaults make share a body and tests with the one that was written.
      if (source.notesOn(overload).line() == notes.line()) {
        source
            .testsOf(overload)
            .forEach(test -> test.arguments().forEach(sql -> texts.add(syntax.expression(sql))));
        // A report shows the inputs, so none may be a constant of a secure body.
        if (!source.metadata().secure()) {
          texts.add(syntax.bodies(new Target(target.function(), overload)));
        }
      }
    }
    notes.assumption().ifPresent(sql -> texts.add(syntax.expression(sql)));
    return texts.stream()
        .flatMap(bodies -> bodies.values().stream())
        .flatMap(body -> body.literals().stream())
        .filter(
            literal ->
                Set.of(Literal.Kind.NUMBER, Literal.Kind.STRING, Literal.Kind.TYPED)
                    .contains(literal.kind()))
        .map(Literal::value)
        .filter(text -> text.length() <= LONGEST_LITERAL)
        .distinct()
        .limit(MOST_LITERALS)
        .toList();
  }
}
