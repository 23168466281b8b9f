package dev.icebergudf.cli.exporting;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.Callee;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The library to export, as one engine reads it under the options. */
final class LibraryView {
  private final Parsers parsers;
  private final ExportOptions options;
  private final Dialect dialect;
  private final Library library;
  private final Map<FunctionIdentifier, SourceFile> sources;

  LibraryView(Parsers parsers, ExportOptions options, List<SourceFile> sources) {
    this.parsers = parsers;
    this.options = options;
    this.dialect = options.dialect();
    this.library = Library.of(sources);
    this.sources = Maps.uniqueIndex(sources, SourceFile::identifier);
  }

  Parser parser() {
    return parsers.of(dialect);
  }

  Library all() {
    return library;
  }

  SourceFile source(Routine routine) {
    return requireNonNull(sources.get(routine.function()));
  }

  Optional<String> doc(Routine routine) {
    return routine.overload().doc().or(source(routine).metadata()::doc);
  }

  List<Routine> calleesFirst() {
    return new CallGraph(library, parsers, List.of(dialect)).calleesFirst(dialect, this::isCertain);
  }

  Body body(Routine routine) throws NotExportableException {
    String missing = "it has no " + dialect + " body";
    return parse(
        routine, routine.sql(dialect).orElseThrow(() -> new NotExportableException(missing)));
  }

  Body parse(Routine routine, String sql) throws NotExportableException {
    ParsedBody parsed = parsers.body(dialect, routine.heading(), sql);
    if (parsed instanceof SyntaxError error) {
      throw new NotExportableException(
          "its body does not parse at its %s%s: %s"
              .formatted(error.placeIn(sql), placeInSqlFile(routine, sql, error), error.message()));
    }
    return (Body) parsed;
  }

  /** The line of an error in a body that its source includes, or else the empty text. */
  private String placeInSqlFile(Routine routine, String sql, SyntaxError error) {
    SourceFile source = source(routine);
    Problem place =
        source.problemInBody(routine.overload(), dialect, error.position(), "", List.of());
    return place.file().equals(source.file()) || !routine.sql(dialect).equals(Optional.of(sql))
        ? ""
        : " (%s:%s)".formatted(place.file(), place.line());
  }

  /** The function of this library that a call means, if it means one. */
  Optional<FunctionIdentifier> callee(Routine caller, Call call) {
    return library
        .resolve(dialect, caller.function(), call.name())
        .filter(this::isCertain)
        .map(Callee::function);
  }

  /** The overloads of this library that a call may mean. */
  List<Routine> candidates(Routine caller, Call call) {
    return callee(caller, call)
        .map(function -> library.candidates(caller, function, call))
        .orElse(List.of());
  }

  /** Throws unless the syntax and the options tell whether a call means this library. */
  void checkCalleeIsKnown(Routine caller, Call call) throws NotExportableException {
    Name name = call.name();
    Optional<Callee> doubtful =
        library.resolve(dialect, caller.function(), name).filter(each -> !isCertain(each));
    if (doubtful.isEmpty()) {
      return;
    }
    FunctionIdentifier function = doubtful.get().function();
    if (doubtful.get().isBehindBuiltIn()) {
      List<Routine> namesakes = library.candidates(caller, function, call);
      if (!namesakes.isEmpty()) {
        throw new NotExportableException(
            "its call of %s means the built-in or %s, as the types decide; write system.builtin.%1$s, or give the namespace"
                .formatted(name, namesakes.get(0)));
      }
    } else if (options.tableCatalog().isEmpty()) {
      throw new NotExportableException(
          "its call of %s means this library's %s only if the library is in the catalog %s; pass the library's catalog as --table-catalog"
              .formatted(name, function, name.first().text()));
    } else if (doubtful.get().isCertain(options.catalog())) {
      throw new NotExportableException(
          "it calls %s, which this library's %s would replace".formatted(name, function));
    }
  }

  private boolean isCertain(Callee callee) {
    return callee.isCertain(options.libraryCatalog());
  }
}
