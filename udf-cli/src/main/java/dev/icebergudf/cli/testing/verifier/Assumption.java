package dev.icebergudf.cli.testing.verifier;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.engines.Calls;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A routine's {@code assume}, as a function of the same parameters that the engines evaluate. */
final class Assumption {
  private final List<Dialect> dialects;
  private final Probes probes;
  private final Routine condition;
  private final Map<Session, BatchRunner> runners = new ConcurrentHashMap<>();

  /** Takes a condition that has a text for at least one engine. */
  Assumption(Routine routine, SourceSql sql, List<OverloadNotes.Omitted> omitted, Probes probes) {
    this.dialects = dialectsOf(sql);
    this.probes = probes;
    Map<String, Type> parameters = new LinkedHashMap<>();
    routine.parameters().forEach(each -> parameters.put(each.name(), each.type()));
    omitted.forEach(each -> parameters.put(each.name(), each.type()));
    Routine shortest = probe(parameters, dialect -> sql.in(dialect.toString()).orElseThrow());
    // The condition may name a parameter that this overload lacks, which then has its default.
    for (OverloadNotes.Omitted last : Lists.reverse(omitted)) {
      Routine longer = shortest;
      parameters.remove(last.name());
      shortest =
          probe(
              parameters,
              dialect ->
                  Calls.call(longer, dialect, arguments(dialect, parameters.keySet(), last)));
    }
    condition = shortest;
  }

  static List<Dialect> dialectsOf(SourceSql sql) {
    return Stream.of(Dialect.values()).filter(each -> sql.in(each.toString()).isPresent()).toList();
  }

  /** Why an engine cannot evaluate it. */
  Optional<String> compileError(List<Session> sessions) {
    return Session.inEach(withText(sessions), this::compileError).values().stream()
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** The inputs for which it is true or NULL, in each engine that has a text for it. */
  List<Input> filter(List<Session> sessions, List<Input> inputs) {
    List<Input> allowed = new ArrayList<>(inputs);
    Session.inEach(withText(sessions), session -> allowedIn(session, inputs))
        .values()
        .forEach(allowed::retainAll);
    return allowed;
  }

  private List<Session> withText(List<Session> sessions) {
    return sessions.stream().filter(session -> dialects.contains(session.dialect())).toList();
  }

  private Optional<String> compileError(Session session) {
    return session
        .compileError(condition, Calls.placeholders(condition))
        .map(why -> session.dialect().title() + ": " + why);
  }

  private Set<Input> allowedIn(Session session, List<Input> inputs) {
    BatchRunner runner = runners.computeIfAbsent(session, key -> new BatchRunner(key, condition));
    if (!runner.run(inputs)) {
      runner.bisect(inputs);
    }
    return runner.answered(inputs).stream()
        .filter(input -> !new CallResult.Value(false).equals(runner.result(input)))
        .collect(toSet());
  }

  private static List<String> arguments(
      Dialect dialect, Set<String> given, OverloadNotes.Omitted last) {
    return Stream.concat(
            given.stream().map(dialect::quote), last.argument(dialect.toString()).stream())
        .toList();
  }

  private Routine probe(Map<String, Type> parameters, Function<Dialect, String> body) {
    DefinitionBuilder function = Definition.scalar(PrimitiveType.BOOLEAN);
    parameters.forEach(function::addParameter);
    DefinitionVersion.Builder version = DefinitionVersion.builder();
    dialects.forEach(dialect -> version.addSql(dialect.toString(), body.apply(dialect)));
    return probes.add(unused -> function.build(version.build()));
  }
}
