package dev.icebergudf.cli.review;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Callees;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.Parsers;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the calls of a function in the bodies of others. It parses only those that name it. */
final class Callers {
  /**
   * What is known of who calls a function.
   *
   * @param unchecked by the reason, functions whose text has the name and could not be parsed
   */
  record Found(SortedSet<String> callers, Map<String, SortedSet<String>> unchecked) {
    boolean isEmpty() {
      return callers.isEmpty() && unchecked.isEmpty();
    }
  }

  /** One body of one overload, in all the dialects that have that text. */
  private record Text(FunctionIdentifier function, Definition overload, String sql) {
    /** Those for which there is a parser. */
    List<Dialect> dialects() {
      return Stream.of(Dialect.values())
          .filter(dialect -> dialect.bodyOf(overload).equals(Optional.of(sql)))
          .toList();
    }
  }

  /** The calls in a text, unless there is a reason why they are not known. */
  private record Reading(List<Call> calls, Optional<String> failure) {
    static Reading failed(String why) {
      return new Reading(List.of(), Optional.of(why));
    }
  }

  private final Parsers parsers;
  private final Map<FunctionIdentifier, FunctionMetadata> functions;
  private final Callees callees;
  private final Map<Text, Reading> readings = new HashMap<>();

  /**
   * @param functions as they will be after the change
   * @param names every name that a call may mean, those that are to be dropped among them
   */
  Callers(
      Parsers parsers,
      Map<FunctionIdentifier, FunctionMetadata> functions,
      Collection<FunctionIdentifier> names) {
    this.parsers = parsers;
    this.functions = functions;
    this.callees = new Callees(names);
  }

  Found of(Breakage breakage) {
    Found found = new Found(new TreeSet<>(), new TreeMap<>());
    functions.forEach(
        (function, metadata) -> {
          Optional<String> failure = Optional.empty();
          for (Text text : textsNaming(breakage, function, metadata)) {
            Reading reading = readings.computeIfAbsent(text, this::read);
            if (reading.calls().stream().anyMatch(call -> isHit(breakage, text, call))) {
              found.callers().add(function.toString());
              return;
            }
            failure = failure.or(reading::failure);
          }
          failure.ifPresent(
              why ->
                  found
                      .unchecked()
                      .computeIfAbsent(why, unused -> new TreeSet<>())
                      .add(function.toString()));
        });
    return found;
  }

  /** Trino's come first, since its parser is the quicker to fetch and to start. */
  private static List<Text> textsNaming(
      Breakage breakage, FunctionIdentifier function, FunctionMetadata metadata) {
    return metadata.definitions().stream()
        .filter(overload -> !isAmongTheBroken(breakage, function, overload))
        .flatMap(
            overload ->
                overload.currentVersion().dialects().stream()
                    .filter(name -> breakage.dialect().map(name::equalsIgnoreCase).orElse(true))
                    .sorted(Comparator.comparing(name -> !name.equalsIgnoreCase("trino")))
                    .flatMap(name -> overload.currentVersion().sqlFor(name).stream())
                    .filter(body -> Callees.mayCall(body.sql(), breakage.function()))
                    .map(body -> new Text(function, overload, body.sql())))
        .distinct()
        .toList();
  }

  /** An overload cannot call itself, so its own name in its body means something else. */
  private static boolean isAmongTheBroken(
      Breakage breakage, FunctionIdentifier function, Definition overload) {
    return function.equals(breakage.function())
        && breakage.overloads().stream()
            .anyMatch(each -> each.signature().equals(overload.signature()));
  }

  private boolean isHit(Breakage breakage, Text text, Call call) {
    return callees.find(text.function(), call.name()).equals(Optional.of(breakage.function()))
        && breakage.bearsOn(call, text.sql())
        && text.dialects().stream().anyMatch(dialect -> !BuiltIns.has(dialect, call.name()));
  }

  /** Where two dialects share a text, either parser can tell. */
  private Reading read(Text text) {
    Optional<String> failure = Optional.empty();
    for (Dialect dialect : text.dialects()) {
      try {
        Heading heading = Heading.of(text.function(), text.overload());
        if (parsers.body(dialect, heading, text.sql()) instanceof Body body) {
          return new Reading(body.calls(), Optional.empty());
        }
        failure = failure.or(() -> Optional.of("a body does not parse"));
      } catch (EngineException e) {
        failure = failure.or(() -> Optional.ofNullable(e.getMessage()));
      }
    }
    return Reading.failed(failure.orElse("only trino and spark bodies can be parsed"));
  }
}
