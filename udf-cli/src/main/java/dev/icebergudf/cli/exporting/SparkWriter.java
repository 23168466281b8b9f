package dev.icebergudf.cli.exporting;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.Splice;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.syntax.WholeResults;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes the SQL functions that Spark has from release 4.0. */
final class SparkWriter extends StatementWriter {
  private static final String ANSI = "spark.sql.ansi.enabled";

  private final SparkDefaults defaults;

  SparkWriter(Library library, ExportOptions options) {
    super(library, options);
    this.defaults = new SparkDefaults(library);
  }

  @Override
  Optional<String> schema(FunctionIdentifier function) {
    return Optional.of(inCatalog(options.catalog(), dialect.quote(schemaName(function))));
  }

  /**
   * Of several overloads, it keeps the first that no other shares a number of arguments with. Spark
   * would cast the arguments of a call that is meant for such another, and give a wrong answer.
   */
  @Override
  Routine definedWith(Routine routine) throws UnfitException {
    List<Routine> all = library.overloads(routine.function());
    Set<Routine> kept = new LinkedHashSet<>(all.stream().map(defaults::longest).toList());
    for (Routine one : all) {
      if (all.stream()
          .anyMatch(
              other ->
                  !other.equals(one) && other.parameters().size() == one.parameters().size())) {
        kept.remove(defaults.longest(one));
      }
    }
    Routine longest = defaults.longest(routine);
    if (!kept.stream().findFirst().equals(Optional.of(longest))) {
      throw new UnfitException(
          "Spark's own functions have no overloads; give it a name of its own");
    }
    return longest;
  }

  @Override
  Body body(Routine routine) throws UnfitException {
    if (routine.isTableFunction() && BuiltIns.has(dialect, routine.function().name())) {
      throw new UnfitException(
          "a built-in function has its name, and Spark takes no schema before a table function's");
    }
    Body body = library.body(routine);
    if (body.rowCounts().stream().anyMatch(name -> isParameter(routine, name))) {
      throw new UnfitException(
          "Spark's own functions take no parameter as a LIMIT, an OFFSET or a frame's bound");
    }
    for (Call call : body.calls()) {
      Optional<FunctionIdentifier> callee = library.callee(routine, call);
      if (callee.isPresent() && call.inLambda() && !call.arguments().isEmpty()) {
        throw new UnfitException(
            "Spark cannot call a function of its own, %s, in a lambda".formatted(callee.get()));
      }
      if (callee.isPresent()
          && call.table()
          && !(routine.isTableFunction()
              && callee.get().namespace().equals(routine.function().namespace()))) {
        throw new UnfitException(
            "it calls the table function %s, which Spark finds only in its caller's current schema"
                .formatted(callee.get()));
      }
    }
    return body;
  }

  @Override
  List<String> write(Routine routine, Body body) throws UnfitException {
    FunctionIdentifier function = routine.function();
    List<String> lines = new ArrayList<>();
    lines.add("CREATE OR REPLACE FUNCTION %s(%s)".formatted(name(function), parameters(routine)));
    lines.add("RETURNS " + result(routine));
    routine.doc().ifPresent(doc -> lines.add("COMMENT " + dialect.string(doc)));
    String sql =
        new WholeResults(library.parser(), body, routine.overload()).rounded(text(routine, body));
    lines.add("RETURN " + (routine.returnsNullOnNull() ? guarded(routine, body, sql) : sql));

    List<String> statements = new ArrayList<>();
    if (body.calls().stream()
        .anyMatch(call -> call.table() && library.callee(routine, call).isPresent())) {
      statements.add("USE " + schema(function).orElseThrow());
    }
    // A function keeps the settings that it was created under.
    Optional<String> ansi = Optional.ofNullable(routine.source().metadata().properties().get(ANSI));
    if (!ansi.orElse("true").matches("(?i)true|false")) {
      throw new UnfitException("its property " + ANSI + " is neither true nor false");
    }
    ansi.ifPresent(value -> statements.add("SET " + ANSI + " = " + value));
    statements.add(String.join("\n", lines));
    ansi.ifPresent(value -> statements.add("RESET " + ANSI));
    if (!List.of(schemaName(function)).equals(function.namespace())) {
      notes.add(
          "the namespace %s is the schema %s"
              .formatted(DottedNames.format(function.namespace()), schemaName(function)));
    }
    return statements;
  }

  /** Spark's own catalog has one level of schemas, and takes few characters in their names. */
  private static String schemaName(FunctionIdentifier function) {
    return String.join("_", function.namespace()).replaceAll("\\W", "_");
  }

  private String parameters(Routine routine) throws UnfitException {
    List<String> declarations = new ArrayList<>();
    for (Parameter parameter : routine.parameters()) {
      declarations.add(
          dialect.quote(parameter.name())
              + " "
              + type(parameter.type())
              + defaults
                  .value(routine, declarations.size())
                  .map(value -> " DEFAULT " + value)
                  .orElse("")
              + parameter.doc().map(doc -> " COMMENT " + dialect.string(doc)).orElse(""));
    }
    return String.join(", ", declarations);
  }

  private String result(Routine routine) throws UnfitException {
    Type result = routine.overload().returnType();
    if (!routine.isTableFunction() || !(result instanceof StructType struct)) {
      return type(result);
    }
    List<String> columns = new ArrayList<>();
    for (StructType.Field column : struct.fields()) {
      columns.add(dialect.quote(column.name()) + " " + type(column.type()));
    }
    return "TABLE(" + String.join(", ", columns) + ")";
  }

  /** Spark parses RETURNS NULL ON NULL INPUT, and refuses it. */
  private String guarded(Routine routine, Body body, String sql) {
    String function = routine.function().name();
    String given =
        routine.parameters().stream()
            .map(
                each -> dialect.quote(function) + "." + dialect.quote(each.name()) + " IS NOT NULL")
            .collect(joining(" AND "));
    return routine.isTableFunction()
        ? "SELECT * FROM (%s) AS %s\nWHERE %s"
            .formatted(sql, dialect.quote(function + "_rows"), given)
        : "CASE WHEN %s THEN\n%s\nEND".formatted(given, body.isQuery() ? "(" + sql + ")" : sql);
  }

  /** Spark looks a body's names up where its caller is, so each needs its schema. */
  private String text(Routine routine, Body body) {
    Splice splice = new Splice(dialect, body);
    for (Name table : body.tables()) {
      splice.replace(table.span(), () -> table(routine.function(), table));
    }
    for (Call call : body.calls()) {
      Optional<FunctionIdentifier> callee = library.callee(routine, call);
      callee.ifPresent(
          function ->
              splice.replace(
                  call.span(),
                  () -> calledName(function, call) + arguments(routine, body, call, splice)));
      call.keyword()
          .ifPresent(
              keyword ->
                  splice.replace(
                      keyword,
                      () ->
                          (needsLateral(routine, body, keyword) ? "LATERAL " : "")
                              + splice.text(call.span())));
    }
    return splice.text(body.span());
  }

  /**
   * Spark 4.1 takes no schema before a table function's name, and in a body no {@code
   * spark_catalog} before a scalar's.
   */
  private String calledName(FunctionIdentifier function, Call call) {
    String name = dialect.quote(function.name());
    return call.table()
        ? name
        : inCatalog(
            options.catalog().filter(catalog -> !catalog.equalsIgnoreCase("spark_catalog")),
            dialect.quote(schemaName(function)) + "." + name);
  }

  /**
   * A name of three parts or more starts with a catalog, unless it starts as the namespace does.
   */
  private String table(FunctionIdentifier function, Name table) {
    String name = dialect.quote(table.parts());
    if (table.parts().size() == 1) {
      return options.tableCatalog().isPresent()
          ? inCatalog(options.tableCatalog(), dialect.quote(function.namespace()) + "." + name)
          : schema(function).orElseThrow() + "." + name;
    }
    boolean hasCatalog = table.parts().size() > 2 && !table.first().is(function.namespace().get(0));
    return hasCatalog ? name : inCatalog(options.tableCatalog().or(options::catalog), name);
  }

  /** {@code TABLE(f(x))} may take a column from its left, and Spark's own spelling must say so. */
  private boolean needsLateral(Routine routine, Body body, Span keyword) {
    List<SyntaxNode> before = library.parser().tokens(body.sql().substring(0, keyword.start()));
    return before.get(before.size() - 1).says(",", "JOIN")
        && body.references().stream()
            .filter(
                name -> name.span().start() > keyword.start() && name.span().end() < keyword.end())
            .anyMatch(name -> !isParameter(routine, name));
  }
}
