package dev.icebergudf.trino.routine;

import static dev.icebergudf.trino.sql.Quoting.quote;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.TrinoTypes;
import dev.icebergudf.trino.shim.SpiRelease;
import dev.icebergudf.trino.sql.Quoting;
import dev.icebergudf.types.Type;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.LanguageFunction;
import io.trino.sql.ExpressionFormatter;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A scalar as one of Trino's own SQL routines, which is how it runs without the inliner. */
final class RoutineText {
  private final CatalogSnapshot snapshot;
  private final TrinoOverload target;
  private final List<String> names;
  private final List<String> types;
  private final RoutineNames body;

  RoutineText(CatalogSnapshot snapshot, TrinoOverload target) {
    this.snapshot = snapshot;
    this.target = target;
    this.names = target.parameterNames();
    this.types = target.parameterTypes().stream().map(TrinoTypes::toSql).toList();
    this.body = new RoutineNames(target.overload(), snapshot::lists);
  }

  /** The signature of the routine, for a function that stands in for it and warns. */
  FunctionMetadata toDeprecatedMetadata(DeprecatedRoutine standIn, String warning) {
    FunctionMetadata.Builder metadata =
        target
            .metadataBuilder(declaredNames())
            .functionId(standIn.id())
            .description(warning)
            .deprecated();
    return (new Volatility(snapshot).mayVary(target) ? metadata.nondeterministic() : metadata)
        .build();
  }

  LanguageFunction toLanguageFunction(String name) {
    List<String> declared = declaredNames();
    String result = ExpressionFormatter.formatExpression(body.qualified());
    boolean volatileBody = new Volatility(snapshot).mayVary(target);

    StringBuilder sql = new StringBuilder("FUNCTION ").append(quote(name));
    sql.append(
        IntStream.range(0, names.size())
            .mapToObj(i -> quote(declared.get(i)) + " " + types.get(i))
            .collect(joining(", ", "(", ")")));
    sql.append(" RETURNS ").append(TrinoTypes.toSql(target.returnType()));
    sql.append(volatileBody ? " NOT DETERMINISTIC" : "");
    sql.append(target.overload().returnsNullOnNullInput() ? " RETURNS NULL ON NULL INPUT" : "");
    sql.append(" SECURITY INVOKER BEGIN ");
    StringBuilder statements = new StringBuilder();
    for (int i = 0; i < names.size(); i++) {
      for (String alias : List.of(body.variable(names.get(i)), body.qualifiedAlias(names.get(i)))) {
        if (!alias.equals(declared.get(i))) {
          sql.append(declare(alias, types.get(i), quote(declared.get(i))));
        }
        String value =
            RoutineCasts.argument(quote(alias), CastTarget.parameter(target.overload(), i));
        if (!value.equals(quote(alias))) {
          statements.append(set(alias, types.get(i), value));
        }
      }
    }
    // Trino refuses NOT DETERMINISTIC unless the routine names a function that is.
    sql.append(
        volatileBody ? declare(body.ownVariable("volatile"), "double", "IF(false, random())") : "");
    sql.append(returning(result, statements.toString())).append(" END");

    return new LanguageFunction(
        target.overload().definition().definitionId(),
        sql.toString(),
        List.of(new CatalogSchemaName(snapshot.catalog().name(), target.schemaName())),
        Optional.empty());
  }

  private List<String> declaredNames() {
    boolean hides = SpiRelease.namesParameters() && !hasSafeNames();
    return names.stream().map(name -> hides ? "$" + name : body.variable(name)).toList();
  }

  /**
   * Trino orders named arguments by one overload, and may then run another. So where overloads of
   * one length disagree on their names, the routines take no named arguments at all.
   */
  private boolean hasSafeNames() {
    return Candidates.among(snapshot.find(target.name())).stream()
        .map(TrinoOverload::parameterNames)
        .allMatch(other -> other.size() != names.size() || other.equals(names));
  }

  /** The rest of the routine, which runs some statements and then gives the body's value. */
  private String returning(String value, String statements) {
    String result = body.ownVariable("result");
    CastTarget declared = CastTarget.result(target.overload());
    String type = TrinoTypes.toSql(target.returnType());
    String converted = RoutineCasts.result(quote(result), declared);
    if (converted.equals(quote(result))) {
      return "%sRETURN %s;".formatted(statements, checked(value, type));
    }
    String widened =
        TrinoTypes.toSql(
            snapshot
                .catalog()
                .types()
                .toEngine(RoutineCasts.widened(declared.type()))
                .orElseThrow());
    return declare(result, widened, "NULL")
        + statements
        + set(result, widened, checked(value, widened))
        + "RETURN CAST(%s AS %s);".formatted(converted, type);
  }

  /** The body's value in a type, unless the body's own type is one that must not be cast to it. */
  private String checked(String value, String type) {
    Type declared = target.overload().definition().returnType();
    String refusal =
        target
            .overload()
            .invalidBody(
                "without the inliner, its result cannot be cast to %s alike in every engine; convert it in the body, with any fields in the declared order"
                    .formatted(declared))
            .getMessage();
    return "IF(regexp_like(typeof(IF(false, (%s))), %s), %s, %s)"
        .formatted(
            value,
            Quoting.literal(RoutineTypes.resultPattern(declared)),
            cast(value, type),
            RoutineCasts.fail(TYPE_MISMATCH, String.valueOf(refusal)));
  }

  /** A failed cast quotes its input, which may hold a secret from a secure body. */
  private String cast(String value, String type) {
    String cast = "CAST((%s) AS %s)".formatted(value, type);
    if (!target.overload().isSecure()) {
      return cast;
    }
    return "coalesce(try(ROW(%s)), %s)[1]"
        .formatted(
            cast, RoutineCasts.fail(INVALID_FUNCTION_ARGUMENT, target.hiddenFailureMessage()));
  }

  private static String set(String name, String type, String value) {
    return "SET %s = CAST(%s AS %s); ".formatted(quote(name), value, type);
  }

  private static String declare(String name, String type, String value) {
    return "DECLARE %s %s DEFAULT %s; ".formatted(quote(name), type, value);
  }
}
