package dev.icebergudf.cli.exporting;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.IntegerResultCast;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.Splice;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes the SQL functions that Spark has from release 4.0. */
final class SparkWriter extends StatementWriter {
  private static final String ANSI = "spark.sql.ansi.enabled";

  private final SparkDefaults defaults;

  SparkWriter(LibraryView library, ExportOptions options) {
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
  Routine definedWith(Routine routine) throws NotExportableException {
    List<Routine> all = library.all().overloads(routine.function());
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
      throw new NotExportableException(
          "Spark's own functions have no overloads; give it a name of its own");
    }
    return longest;
  }

  @Override
  Body body(Routine routine) throws NotExportableException {
    if (routine.isTableFunction() && BuiltIns.has(dialect, routine.function().name())) {
      throw new NotExportableException(
          "a built-in function has its name, and Spark takes no schema before a table function's");
    }
    Body body = library.body(routine);
    if (body.rowCounts().stream().anyMatch(name -> routine.parameterOf(name).isPresent())) {
      throw new NotExportableException(
          "Spark's own functions take no parameter as a LIMIT, an OFFSET or a frame's bound");
    }
    if (routine
        .types()
        .anyMatch(
            type ->
                type != PrimitiveType.UUID
                    && NestedTypes.contains(type, PrimitiveType.UUID::equals))) {
      throw new NotExportableException(
          "Spark would keep the letter case of a uuid within a list, a map, a struct or a table");
    }
    for (Call call : body.calls()) {
      Optional<FunctionIdentifier> callee = library.callee(routine, call);
      if (callee.isPresent() && call.inLambda() && !call.arguments().isEmpty()) {
        throw new NotExportableException(
            "Spark cannot call a function of its own, %s, in a lambda".formatted(callee.get()));
      }
      if (callee.isPresent()
          && call.table()
          && !(routine.isTableFunction()
              && callee.get().namespace().equals(routine.function().namespace()))) {
        throw new NotExportableException(
            "it calls the table function %s, which Spark finds only in its caller's current schema"
                .formatted(callee.get()));
      }
    }
    return body;
  }

  @Override
  List<String> write(Routine routine, Body body) throws NotExportableException {
    FunctionIdentifier function = routine.function();
    List<String> lines = new ArrayList<>();
    lines.add("CREATE OR REPLACE FUNCTION %s(%s)".formatted(name(function), parameters(routine)));
    lines.add("RETURNS " + result(routine));
    library.doc(routine).ifPresent(doc -> lines.add("COMMENT " + dialect.string(doc)));
    String sql =
        new IntegerResultCast(library.parser(), body, routine.overload())
            .rounded(text(routine, body));
    lines.add(
        "RETURN "
            + (routine.isTableFunction() ? query(routine, body, sql) : scalar(routine, body, sql)));
    List<String> statements = new ArrayList<>();
    if (body.calls().stream()
        .anyMatch(call -> call.table() && library.callee(routine, call).isPresent())) {
      statements.add("USE " + schema(function).orElseThrow());
    }
    String ansi = library.source(routine).metadata().properties().getOrDefault(ANSI, "true");
    if (!ansi.matches("(?i)true|false")) {
      throw new NotExportableException("its property " + ANSI + " is neither true nor false");
    }
    String create = String.join("\n", lines);
    statements.addAll(
        Boolean.parseBoolean(ansi)
            ? List.of(create)
            : List.of(setAnsi(false), create, setAnsi(true)));
    if (!List.of(schemaName(function)).equals(function.namespace())) {
      notes.add(
          "the namespace %s is the schema %s"
              .formatted(DottedNames.format(function.namespace()), schemaName(function)));
    }
    return statements;
  }

  /** A function keeps the settings that it was created under, and a call runs in ANSI mode. */
  @Override
  List<String> enclose(List<String> statements) {
    return statements.isEmpty()
        ? statements
        : ImmutableList.<String>builder()
            .add(setAnsi(true))
            .addAll(statements)
            .add("RESET " + ANSI)
            .build();
  }

  private static String setAnsi(boolean enabled) {
    return "SET " + ANSI + " = " + enabled;
  }

  /** Spark's own catalog has one level of schemas, and takes few characters in their names. */
  private static String schemaName(FunctionIdentifier function) {
    return String.join("_", function.namespace()).replaceAll("\\W", "_");
  }

  private String parameters(Routine routine) throws NotExportableException {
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

  private String result(Routine routine) throws NotExportableException {
    if (!routine.isTableFunction()) {
      return type(routine.overload().returnType());
    }
    List<String> columns = new ArrayList<>();
    for (StructType.Field column : routine.overload().columns()) {
      columns.add(dialect.quote(column.name()) + " " + type(column.type()));
    }
    return "TABLE(" + String.join(", ", columns) + ")";
  }

  private String scalar(Routine routine, Body body, String sql) {
    boolean isUuid = routine.overload().returnType() == PrimitiveType.UUID;
    Optional<String> zone = zoneCondition(routine, body);
    SparkLengths lengths = lengthsOfArguments(routine);
    lengths.add(sql, resultOf(routine));
    boolean isEnclosed =
        isUuid || zone.isPresent() || !lengths.isEmpty() || routine.returnsNullOnNullInput();
    String value = lengths.guard(body.isQuery() && isEnclosed ? "(" + sql + ")" : sql);
    if (isUuid) {
      value = "lower(" + value + ")";
    }
    if (routine.returnsNullOnNullInput()) {
      value = "CASE WHEN %s THEN\n%s\nEND".formatted(noneIsNull(routine), value);
    }
    return zone.isPresent() ? SparkZones.onlyIf(zone.get(), routine, value) : value;
  }

  private String query(Routine routine, Body body, String sql) {
    List<String> conditions = new ArrayList<>();
    zoneCondition(routine, body)
        .ifPresent(zone -> conditions.add(SparkZones.onlyIf(zone, routine, "true")));
    if (routine.returnsNullOnNullInput()) {
      conditions.add(noneIsNull(routine));
    }
    String rows = dialect.quote(routine.function().name() + "_rows");
    List<String> columns = new ArrayList<>();
    SparkLengths lengths = lengthsOfArguments(routine);
    for (StructType.Field column : routine.overload().columns()) {
      columns.add(dialect.quote(column.name()));
      lengths.add(
          rows + "." + dialect.quote(column.name()), CastTarget.column(routine.toString(), column));
    }
    if (!lengths.isEmpty()) {
      conditions.add(lengths.guard("true"));
      rows += "(" + String.join(", ", columns) + ")";
    }
    return conditions.isEmpty()
        ? sql
        : "SELECT * FROM (%s) AS %s\nWHERE %s"
            .formatted(sql, rows, String.join(" AND ", conditions));
  }

  private SparkLengths lengthsOfArguments(Routine routine) {
    SparkLengths lengths = new SparkLengths();
    for (Parameter parameter : routine.parameters()) {
      lengths.add(
          qualified(routine, parameter), CastTarget.parameter(routine.toString(), parameter));
    }
    return lengths;
  }

  private String qualified(Routine routine, Parameter parameter) {
    return dialect.quote(List.of(routine.function().name(), parameter.name()));
  }

  private Optional<String> zoneCondition(Routine routine, Body body) {
    List<String> tables =
        body.tables().stream().map(each -> table(routine.function(), each)).toList();
    return SparkZones.condition(library.parser(), routine, body, tables);
  }

  /** Spark parses RETURNS NULL ON NULL INPUT, and refuses it. */
  private String noneIsNull(Routine routine) {

    return routine.parameters().stream()
        .map(each -> qualified(routine, each) + " IS NOT NULL")
        .collect(joining(" AND "));
  }

  /** Spark looks a body's names up where its caller is, so each needs its schema. */
  private String text(Routine routine, Body body) throws NotExportableException {
    Splice splice = new Splice(dialect, body);
    lowerUuids(routine, body, splice);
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

  /** Spark has a uuid as text, and a call gives the body that text in lower case. */
  private static void lowerUuids(Routine routine, Body body, Splice splice)
      throws NotExportableException {
    for (Name name : body.references()) {
      if (routine.parameterOf(name).filter(each -> each.type() == PrimitiveType.UUID).isEmpty()) {
        continue;
      }
      if (!routine.isQualifiedParameter(name) && body.isInQuery(name)) {
        throw new NotExportableException(
            "%s may be a column or the uuid parameter, which must be put in lower case; write %s.%1$s for the parameter"
                .formatted(name, routine.function().name()));
      }
      splice.replace(name.span(), () -> "lower(" + name.span().of(body.sql()) + ")");
    }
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
            .anyMatch(name -> routine.parameterOf(name).isEmpty());
  }
}
