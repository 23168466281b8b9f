package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.exists;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.name;
import static dev.icebergudf.cli.translate.sql.Expressions.subquery;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static java.util.Objects.requireNonNull;

import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.Scope;
import dev.icebergudf.cli.translate.totrino.expression.SourceBody;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Parameters, calls of the library, subqueries, and what the session knows. */
final class ReferenceRules {
  private ReferenceRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("parameters", "Parameter", ReferenceRules::parameter);
    rules.add("calls of the library", "Call TableCall", ReferenceRules::libraryCall);
    rules.add("subqueries", "ScalarSubquery", ReferenceRules::scalarSubquery);
    rules.add(
        "EXISTS",
        "Exists",
        call -> exists(call.scope().subquery(call.node().node("plan")).layout()));
    rules.add("IN (SELECT ...)", "InSubquery", ReferenceRules::inSubquery);
    rules.add("current_user", "CurrentUser", call -> bareFunction(call, keyword("current_user")));
    rules.add("uuid", "Uuid", call -> cast(call("uuid").with(Sql.Trait.VOLATILE), VARCHAR));
    rules.add("typeof", "TypeOf", ReferenceRules::typeOf);
  }

  private static Sql parameter(SparkCall call) {
    Original original = call.body().original();
    Parameter parameter =
        original.overload().parameters().stream()
            .filter(each -> each.name().equalsIgnoreCase(call.node().text("name")))
            .findFirst()
            .orElseThrow();
    String function = original.function().name();
    boolean isQualified =
        call.isHidden(parameter.name())
            || (call.isWritten("`?" + Pattern.quote(function) + "`?\\s*\\.")
                && !function.equalsIgnoreCase(parameter.name()));
    Sql value =
        name(
            isQualified ? List.of(function, parameter.name()) : List.of(parameter.name()),
            call.type());
    return holdsUuid(parameter.type()) ? cast(value, call.type()) : value;
  }

  /** Spark has a uuid as text, in the lower case that Trino's cast gives too. */
  private static boolean holdsUuid(Type type) {
    if (type instanceof ListType list) {
      return holdsUuid(list.element());
    }
    if (type instanceof MapType map) {
      return holdsUuid(map.key()) || holdsUuid(map.value());
    }
    return type instanceof StructType struct
        ? struct.fields().stream().anyMatch(field -> holdsUuid(field.type()))
        : type == PrimitiveType.UUID;
  }

  /** Each argument has the type that it had in Spark, so Trino picks the same overload. */
  private static Sql libraryCall(SparkCall call) {
    SourceBody.Callee callee =
        requireNonNull(call.body().callees().get(call.node().span().start()));
    List<Sql> arguments = new ArrayList<>();
    for (int index : callee.argumentIndexes()) {
      Type type = callee.overload().signature().get(arguments.size());
      Sql value = call.child(index).is("Literal") ? call.loose(index) : call.argument(index);
      arguments.add(
          holdsUuid(type)
              ? cast(value, new SqlType.Other(Dialect.TRINO.types().toEngine(type).orElseThrow()))
              : value);
    }
    Sql result = call(Layout.identifier(callee.name()).format(Dialect.TRINO), arguments);
    if (!callee.overload().currentVersion().deterministic()) {
      result = result.with(Sql.Trait.VOLATILE);
    }
    if (!holdsUuid(callee.overload().returnType())) {
      return result;
    }
    call.require(call.node().is("Call"), "its uuid column is text in Spark");
    return cast(result, call.type());
  }

  private static Sql scalarSubquery(SparkCall call) {
    Scope.Subquery query = call.scope().subquery(call.node().node("plan"));
    return subquery(query.layout()).typed(query.types().get(0));
  }

  private static Sql inSubquery(SparkCall call) {
    call.require(
        call.arity() == 2 && call.typeOf(0).parts().isEmpty(),
        "the engines compare rows that hold nulls differently");
    ComparisonRules.noteNaN(call, call.typeOf(0));
    Scope.Subquery query = call.scope().subquery(call.child(1).node("plan"));
    Sql value = query.types().get(0).equals(call.typeOf(0)) ? call.loose(0) : call.argument(0);
    return comparison(value, "IN", subquery(query.layout()));
  }

  /**
   * The extension lets a parameter hide a function that needs no brackets, and the sandbox does
   * not.
   */
  static Sql bareFunction(SparkCall call, Sql translation) {
    String written = call.body().text(call.node());
    call.require(
        call.body().original().overload().parameters().stream()
            .noneMatch(each -> each.name().equalsIgnoreCase(written)),
        "it names a parameter and a function, so write the function's name before the parameter");
    return translation;
  }

  private static Sql typeOf(SparkCall call) {
    call.require(
        call.typeOf(0).parts().isEmpty(), "there is no rule for the name of a nested type");
    return literal(call.child(0).type().name());
  }
}
