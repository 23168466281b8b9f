package dev.icebergudf.cli.exporting;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.sql.Dialect;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Callees;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.Parsers;
import dev.icebergudf.cli.syntax.SyntaxError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The functions to export, as one engine reads them. */
final class Library {
  private final Parsers parsers;
  private final Dialect dialect;
  private final Map<FunctionIdentifier, List<Routine>> routines = new LinkedHashMap<>();
  private final Callees callees;

  Library(Parsers parsers, Dialect dialect, List<SourceFile> sources) {
    this.parsers = parsers;
    this.dialect = dialect;
    sources.forEach(source -> routines.put(source.identifier(), Routine.allOf(source)));
    this.callees = new Callees(routines.keySet());
  }

  Parser parser() {
    return parsers.of(dialect);
  }

  Set<FunctionIdentifier> functions() {
    return routines.keySet();
  }

  List<Routine> overloads(FunctionIdentifier function) {
    return routines.getOrDefault(function, List.of());
  }

  Body body(Routine routine) throws UnfitException {
    return parse(
        routine,
        dialect
            .bodyOf(routine.overload())
            .orElseThrow(() -> new UnfitException("it has no " + dialect + " body")));
  }

  Body parse(Routine routine, String sql) throws UnfitException {
    ParsedBody parsed = parsers.body(dialect, routine.heading(), sql);
    if (parsed instanceof SyntaxError error) {
      throw new UnfitException(
          "its body does not parse at its %s: %s".formatted(error.placeIn(sql), error.message()));
    }
    return (Body) parsed;
  }

  /** The function of this library that a call means, if it means one. */
  Optional<FunctionIdentifier> callee(Routine caller, Call call) {
    return BuiltIns.has(dialect, call.name())
        ? Optional.empty()
        : callees.find(caller.function(), call.name());
  }

  /** The overloads that a call may mean. Syntax gives no types, so there may be several. */
  List<Routine> candidates(Routine caller, Call call) {
    return callee(caller, call).map(this::overloads).orElse(List.of()).stream()
        .filter(each -> !each.equals(caller) && each.bind(call).isPresent())
        .toList();
  }
}
