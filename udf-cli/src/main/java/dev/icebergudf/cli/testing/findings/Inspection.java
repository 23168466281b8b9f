package dev.icebergudf.cli.testing.findings;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimap;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.testing.engines.Calls;
import dev.icebergudf.cli.testing.engines.LostEngineException;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Asks each engine how the body of one routine uses its parameters. */
public final class Inspection {
  private final SourceFile source;
  private final Routine routine;
  private final ListMultimap<Dialect, ParameterUse> uses = ArrayListMultimap.create();
  private final Set<Dialect> tooLarge = EnumSet.noneOf(Dialect.class);

  /** Adds the probes that it needs, which must be published before it runs. */
  public Inspection(SourceFile source, Routine routine, SourceParser parser, Probes probes) {
    this.source = source;
    this.routine = routine;
    // We wrote the body of an overload that a default makes, and cannot copy an unknown type.
    if (source.notesOn(routine.overload()).omitted().isEmpty()
        && routine.overload().unknownTypes().isEmpty()) {
      parser.bodies(routine).forEach((dialect, body) -> prepare(dialect, body, probes));
    }
  }

  /**
   * Asks the engines, which must have the tables that the body reads.
   *
   * @param compiled those in which the body compiles. The others have said what is wrong with it.
   */
  public List<Problem> run(List<Session> sessions, Set<Dialect> compiled) {
    int line = source.notesOn(routine.overload()).line();
    Multimap<String, Dialect> findings = LinkedHashMultimap.create();
    try {
      Session.inEach(sessions, session -> ask(session, compiled.contains(session.dialect())))
          .forEach((dialect, found) -> found.forEach(text -> findings.put(text, dialect)));
    } catch (LostEngineException e) {
      return List.of(
          new Problem(
              source.file(),
              line,
              routine + " was not inspected",
              e.getMessage().lines().toList()));
    }
    List<Problem> problems = new ArrayList<>();
    findings
        .asMap()
        .forEach(
            (text, dialects) -> {
              boolean inAll = dialects.size() == uses.keySet().size() + tooLarge.size();
              String where = inAll ? "" : "in " + dialects.iterator().next().title() + ", ";
              problems.add(new Problem(source.file(), line, routine + ": " + where + text));
            });
    return problems;
  }

  private void prepare(Dialect dialect, Body body, Probes probes) {
    if (ParameterUse.isTooLarge(body, routine.parameters().size())) {
      tooLarge.add(dialect);
      return;
    }
    for (Parameter parameter : routine.parameters()) {
      uses.put(dialect, new ParameterUse(routine, parameter, dialect, body, probes));
    }
  }

  private List<String> ask(Session session, boolean compiles) {
    if (tooLarge.contains(session.dialect())) {
      return List.of("the body is too large for its uses of parameters to be inspected");
    }
    List<String> arguments = arguments(session.dialect());
    Predicate<Routine> accepts = probe -> session.compileError(probe, arguments).isEmpty();
    return uses.get(session.dialect()).stream()
        .flatMap(use -> (compiles ? use.finding(accepts) : use.qualifiedFinding(accepts)).stream())
        .toList();
  }

  /** A test's arguments if there is one, since the body may need a certain constant. */
  private List<String> arguments(Dialect dialect) {
    return source.testsOf(routine.overload()).stream()
        .filter(test -> !(test.expected() instanceof FunctionTest.Failure))
        .map(FunctionTest::arguments)
        .filter(all -> all.stream().allMatch(sql -> sql.in(dialect.toString()).isPresent()))
        .findFirst()
        .map(all -> SourceSql.allIn(dialect.toString(), all))
        .orElseGet(() -> Calls.placeholders(routine));
  }
}
