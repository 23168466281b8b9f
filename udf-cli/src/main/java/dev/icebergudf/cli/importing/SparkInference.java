package dev.icebergudf.cli.importing;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Callees;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Volatility;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.sandbox.plan.SparkBody;
import dev.icebergudf.sandbox.plan.SparkNode;
import dev.icebergudf.sandbox.plan.SparkType;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Works out what Spark does where a statement is silent: the result, and whether it is
 * deterministic.
 */
final class SparkInference {
  /** What Databricks has for masks and row filters. A library may have its own of these names. */
  private static final Set<String> DATABRICKS_PREDICATES =
      Set.of("is_member", "is_account_group_member");

  private final Parsers parsers;
  private final SourceEngine spark;
  private final Callees callees;
  private final Map<FunctionIdentifier, Definition> known = new HashMap<>();

  /** Takes the names of all the functions that the statements create. */
  SparkInference(Parsers parsers, SourceEngine spark, Set<FunctionIdentifier> functions) {
    this.parsers = parsers;
    this.spark = spark;
    this.callees = new Callees(functions);
  }

  /** Takes each function after those that it calls. */
  ImportedOverload complete(ImportedOverload function) throws NotImportableException {
    Definition written = function.overload();
    FunctionIdentifier name = function.statement().function();
    Body body =
        BodyRewriter.parse(parsers, Dialect.SPARK, Heading.of(name, written), function.sql());
    Set<ParsedFunction.Inferred> inferred = function.parsed().inferred();
    TypeReader types = new TypeReader(Dialect.SPARK);
    Type result =
        inferred.contains(ParsedFunction.Inferred.RESULT)
            ? result(function, body, types)
            : written.returnType();
    boolean isDeterministic = written.currentVersion().deterministic();
    if (inferred.contains(ParsedFunction.Inferred.DETERMINISM)) {
      // The overloads that defaults make share the key.
      isDeterministic = isPure(name, written, body);
      for (String value : function.defaults().values()) {
        isDeterministic &=
            isPure(name, written, BodyRewriter.parse(parsers, Dialect.SPARK, Heading.NONE, value));
      }
    }
    DefinitionBuilder builder =
        written.isTableFunction()
            ? Definition.table((StructType) result)
            : Definition.scalar(result);
    written
        .parameters()
        .forEach(each -> builder.addParameter(each.name(), each.type(), each.doc().orElse(null)));
    Definition complete =
        builder
            .doc(written.doc().orElse(null))
            .build(DefinitionVersion.builder().deterministic(isDeterministic).build());
    known.put(name, complete);
    return function.with(complete, types.notes());
  }

  private boolean isPure(FunctionIdentifier function, Definition overload, Body body) {
    return Volatility.in(parsers, Dialect.SPARK, Heading.of(function, overload), body).isEmpty()
        && body.calls().stream()
            .filter(call -> !BuiltIns.has(Dialect.SPARK, call.name()))
            .allMatch(
                call ->
                    callee(function, call)
                        .filter(each -> each.currentVersion().deterministic())
                        .isPresent());
  }

  private Type result(ImportedOverload function, Body body, TypeReader types)
      throws NotImportableException {
    SparkNode analyzed = analyze(function, body);
    SparkNode tree = analyzed.child(0);
    List<SparkNode> columns = analyzed.is("Query") ? tree.nodes("output") : List.of(tree);
    if (!function.overload().isTableFunction()) {
      if (columns.size() != 1) {
        throw unknownResult("its query gives " + columns.size() + " columns");
      }
      return types.read(spell(columns.get(0).type()));
    }
    List<StructType.Field> fields = new ArrayList<>();
    for (SparkNode column : columns) {
      fields.add(new StructType.Field(column.text("name"), types.read(spell(column.type()))));
    }
    return new StructType(fields);
  }

  private SparkNode analyze(ImportedOverload function, Body body) throws NotImportableException {
    FunctionIdentifier name = function.statement().function();
    if (!body.tables().isEmpty()) {
      throw unknownResult("it depends on the table " + body.tables().get(0));
    }
    Map<Integer, String> callTypes = new HashMap<>();
    for (Call call : body.calls()) {
      if (!BuiltIns.has(Dialect.SPARK, call.name())) {
        callTypes.put(call.span().start(), typeOf(name, call));
      }
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    function
        .overload()
        .parameters()
        .forEach(each -> parameters.put(each.name(), spell(each.type())));
    SparkBody request =
        new SparkBody(
            body.sql(),
            function.overload().isTableFunction(),
            name.name(),
            parameters,
            /* parametersAreNullable= */ true,
            function.statement().session().ansi().map(Boolean::parseBoolean).orElse(true),
            callTypes);
    Result answer;
    try {
      answer = spark.run(request.statement());
    } catch (EngineException e) {
      throw unknownResult(String.valueOf(e.getMessage()));
    }
    if (answer instanceof Result.Failure failure) {
      throw unknownResult(
          "Spark cannot analyze the body: " + failure.message().lines().findFirst().orElse(""));
    }
    SparkNode root = (SparkNode) requireNonNull(((Result.Rows) answer).value());
    if (root.is("UntypedCalls")) {
      throw unknownResult("it calls a function whose result is not known");
    }
    return root;
  }

  private String typeOf(FunctionIdentifier caller, Call call) throws NotImportableException {
    Optional<Definition> callee = callee(caller, call);
    if (callee.isPresent()) {
      Type result = callee.get().returnType();
      return spell(callee.get().isTableFunction() ? new ListType(result) : result);
    }
    if (DATABRICKS_PREDICATES.contains(Ascii.toLowerCase(call.name().toString()))) {
      return "boolean";
    }
    throw unknownResult("it depends on " + call.name() + ", which is not imported");
  }

  private Optional<Definition> callee(FunctionIdentifier caller, Call call) {
    return callees
        .find(Dialect.SPARK, caller.namespace(), call.name())
        .filter(each -> each.isCertain(Optional.empty()))
        .map(each -> known.get(each.function()));
  }

  private static String spell(Type type) {
    return Dialect.SPARK.types().toEngine(type).orElseThrow();
  }

  private static String spell(SparkType type) {
    List<String> parts = new ArrayList<>();
    for (SparkType part : type.parts()) {
      String field =
          type.name().equals("struct")
              ? Dialect.SPARK.quote(type.fieldNames().get(parts.size())) + ":"
              : "";
      parts.add(field + spell(part));
    }
    return parts.isEmpty() ? type.name() : type.name() + "<" + String.join(",", parts) + ">";
  }

  private static NotImportableException unknownResult(String why) {
    return new NotImportableException(
        "it does not declare its result, and "
            + why
            + "; give its type or its columns after RETURNS");
  }
}
