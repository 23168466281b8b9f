package dev.icebergudf.cli.exporting;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Callees;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.Parsers;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The functions to export, as one engine reads them. */
final class Library {
  private final Parsers parsers;
  private final ExportOptions options;
  private final Dialect dialect;
  private final Map<FunctionIdentifier, List<Routine>> routines = new LinkedHashMap<>();
  private final Callees callees;

  Library(Parsers parsers, ExportOptions options, List<SourceFile> sources) {
    this.parsers = parsers;
    this.options = options;
    this.dialect = options.dialect();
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
    Name name = call.name();
    if (BuiltIns.has(dialect, name)) {
      return Optional.empty();
    }
    return withoutCatalog(caller, name)
        .or(
            () ->
                callees
                    .findAfterCatalog(name)
                    .filter(function -> startsWith(name, options.libraryCatalog())));
  }

  /** The overloads that a call may mean. Syntax gives no types, so there may be several. */
  List<Routine> candidates(Routine caller, Call call) {
    return candidates(caller, call, callee(caller, call));
  }

  /** Throws unless the syntax and the options tell whether a call means this library. */
  void checkCalleeIsKnown(Routine caller, Call call) throws UnfitException {
    Name name = call.name();
    if (callee(caller, call).isPresent()) {
      return;
    }
    // Spark takes a built-in by its name alone, and Trino only if it takes the arguments too.
    List<Routine> namesakes = candidates(caller, call, withoutCatalog(caller, name));
    if (dialect == Dialect.TRINO && !namesakes.isEmpty()) {
      throw new UnfitException(
          "its call of %s means the built-in or %s, as the types decide; write system.builtin.%1$s, or give the namespace"
              .formatted(name, namesakes.get(0)));
    }
    Optional<FunctionIdentifier> elsewhere =
        callees.findAfterCatalog(name).filter(function -> !BuiltIns.has(dialect, name));
    if (elsewhere.isPresent() && options.tableCatalog().isEmpty()) {
      throw new UnfitException(
          "its call of %s means this library's %s only if the library is in the catalog %s; pass the library's catalog as --table-catalog"
              .formatted(name, elsewhere.get(), name.first().text()));
    }
    if (elsewhere.isPresent() && startsWith(name, options.catalog())) {
      throw new UnfitException(
          "it calls %s, which this library's %s would replace".formatted(name, elsewhere.get()));
    }
  }

  private List<Routine> candidates(Routine caller, Call call, Optional<FunctionIdentifier> callee) {
    return callee.map(this::overloads).orElse(List.of()).stream()
        .filter(each -> !each.equals(caller) && each.bind(call).isPresent())
        .toList();
  }

  /** In Trino a namespace is one part of a name, so the first of three is always a catalog. */
  private Optional<FunctionIdentifier> withoutCatalog(Routine caller, Name name) {
    return dialect == Dialect.TRINO && name.parts().size() > 2
        ? Optional.empty()
        : callees.findWithoutCatalog(caller.function(), name);
  }

  private static boolean startsWith(Name name, Optional<String> catalog) {
    return catalog.filter(name.first()::is).isPresent();
  }
}
