package dev.icebergudf.cli.testing.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.testing.rig.Probes;
import dev.icebergudf.cli.testing.rig.Rig;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An overload's {@code assume:}, as a function of the same parameters that the engines evaluate.
 */
final class Assumption {
  private final Target condition;
  private final Map<Dialect, Caller> callers = new ConcurrentHashMap<>();

  Assumption(Target target, SourceSql sql, List<OverloadNotes.Omitted> omitted, Probes probes) {
    List<Dialect> engines =
        Stream.of(Dialect.values())
            .filter(engine -> sql.in(engine.toString()).isPresent())
            .toList();
    Map<String, Type> parameters = new LinkedHashMap<>();
    target.overload().parameters().forEach(each -> parameters.put(each.name(), each.type()));
    omitted.forEach(each -> parameters.put(each.name(), each.type()));
    List<String> names = List.copyOf(parameters.keySet());
    Target shortest =
        probe(
            probes, names, parameters, engines, engine -> sql.in(engine.toString()).orElseThrow());
    // The condition may name a parameter that this overload lacks, which then has its default.
    int count = names.size();
    for (OverloadNotes.Omitted last : Lists.reverse(omitted)) {
      Target longer = shortest;
      List<String> given = names.subList(0, --count);
      shortest =
          probe(
              probes,
              given,
              parameters,
              engines,
              engine ->
                  longer.call(
                      engine,
                      Stream.concat(
                              given.stream().map(engine::quote),
                              last.argument(engine.toString()).stream())
                          .toList()));
    }
    condition = shortest;
  }

  /** Why an engine cannot evaluate it. */
  Optional<String> fault(Rig rig) {
    return rig
        .inEach(
            session ->
                condition.hasBodyFor(session.dialect())
                    ? session
                        .refusal(condition.query(session.dialect(), condition.placeholders()))
                        .map(why -> session.dialect().title() + ": " + why)
                    : Optional.<String>empty())
        .values()
        .stream()
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** The inputs for which it is true or NULL, in each engine that has a text for it. */
  List<Input> filter(Rig rig, List<Input> inputs) {
    Collection<Set<Input>> allowed = rig.inEach(session -> allowedIn(session, inputs)).values();
    return inputs.stream()
        .filter(input -> allowed.stream().allMatch(each -> each.contains(input)))
        .toList();
  }

  private Set<Input> allowedIn(Session session, List<Input> inputs) {
    if (!condition.hasBodyFor(session.dialect())) {
      return Set.copyOf(inputs);
    }
    Caller caller =
        callers.computeIfAbsent(session.dialect(), unused -> new Caller(session, condition));
    if (!caller.call(inputs)) {
      caller.divide(inputs);
    }
    return inputs.stream()
        .filter(
            input ->
                caller.outcome(input).orElse(null) instanceof Outcome.Answered holds
                    && !Boolean.FALSE.equals(holds.answer().rows().get(0).get(0)))
        .collect(toSet());
  }

  private static Target probe(
      Probes probes,
      List<String> names,
      Map<String, Type> types,
      List<Dialect> engines,
      Function<Dialect, String> body) {
    DefinitionBuilder function = Definition.scalar(PrimitiveType.BOOLEAN);
    names.forEach(name -> function.addParameter(name, requireNonNull(types.get(name))));
    DefinitionVersion.Builder version = DefinitionVersion.builder();
    engines.forEach(engine -> version.addSql(engine.toString(), body.apply(engine)));
    return probes.add(unused -> function.build(version.build()));
  }
}
