package dev.icebergudf.cli.testing.findings;

import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.rig.Probes;
import dev.icebergudf.cli.testing.rig.Rig;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Syntax;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Asks each engine how the body of one overload uses its parameters. */
public final class Inspection {
  private final SourceFile source;
  private final Target target;
  private final Map<Dialect, List<ParameterUse>> uses = new EnumMap<>(Dialect.class);

  private final Set<Dialect> tooLarge = EnumSet.noneOf(Dialect.class);

  /** Adds the probes that it needs, which must be published before it runs. */
  public Inspection(SourceFile source, Target target, Syntax syntax, Probes probes) {
    this.source = source;
    this.target = target;
    // We wrote the body of an overload that a default makes, and cannot copy an unknown type.
    if (source.notesOn(target.overload()).omitted().isEmpty()
        && target.overload().unknownTypes().isEmpty()) {
      syntax
          .bodies(target)
          .forEach(
              (engine, body) -> {
                if (ParameterUse.isTooLarge(body, target.overload().parameters().size())) {
                  tooLarge.add(engine);
                } else {
                  uses.put(
                      engine, about(new Subject(target, engine, body, arguments(engine), probes)));
                }
              });
    }
  }

  /**
   * Asks the engines, given the tables that the body reads.
   *
   * @param ready those in which the body compiles. The others have said what is wrong with it.
   */
  public List<Problem> run(Rig rig, Set<Dialect> ready) {

    Map<String, List<Dialect>> findings = new LinkedHashMap<>();
    rig.inEach(session -> ask(session, ready.contains(session.dialect())))
        .forEach(
            (engine, found) ->
                found.forEach(
                    text ->
                        findings.computeIfAbsent(text, unused -> new ArrayList<>()).add(engine)));
    List<Problem> problems = new ArrayList<>();
    findings.forEach(
        (text, engines) -> {
          String where =
              engines.size() < uses.size() + tooLarge.size()
                  ? "in " + engines.get(0).title() + ", "
                  : "";
          problems.add(
              new Problem(
                  source.file(),
                  source.notesOn(target.overload()).line(),
                  target + ": " + where + text));
        });
    return problems;
  }

  private List<String> ask(Session session, boolean compiles) {
    if (tooLarge.contains(session.dialect())) {
      return List.of("the body is too large for its uses of parameters to be inspected");
    }
    return uses.getOrDefault(session.dialect(), List.of()).stream()
        .flatMap(use -> (compiles ? use.ask(session) : use.askOfQualifiedUses(session)).stream())
        .toList();
  }

  private List<ParameterUse> about(Subject subject) {
    return target.overload().parameters().stream()
        .map(each -> new ParameterUse(subject, each))
        .toList();
  }

  /** A test's arguments if there is one, since the body may need a certain constant. */
  private List<String> arguments(Dialect engine) {
    return source.testsOf(target.overload()).stream()
        .filter(test -> !(test.expected() instanceof FunctionTest.Failure))
        .map(
            test ->
                test.arguments().stream()
                    .flatMap(sql -> sql.in(engine.toString()).stream())
                    .toList())
        .filter(texts -> texts.size() == target.overload().parameters().size())
        .findFirst()
        .orElseGet(target::placeholders);
  }
}
