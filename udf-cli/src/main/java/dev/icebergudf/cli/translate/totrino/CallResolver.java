package dev.icebergudf.cli.translate.totrino;

import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.SMALLINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.TINYINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.library.Callee;
import dev.icebergudf.cli.library.Callees;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.SourceBody;
import dev.icebergudf.cli.translate.totrino.expression.SparkTypes;
import dev.icebergudf.cli.translate.totrino.rules.LiteralRules;
import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.Literal;
import dev.icebergudf.engine.match.Match;
import dev.icebergudf.engine.match.SignatureMatcher;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.sandbox.plan.SparkNode;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Finds the overload that each call of the library means in Spark, as the extension would. */
final class CallResolver {
  private static final SqlTypes SPARK_TYPES = Dialect.SPARK.types();

  private static final Map<SqlType, Type> PRIMITIVES =
      ImmutableMap.<SqlType, Type>builder()
          .put(UNKNOWN, PrimitiveType.UNKNOWN)
          .put(BOOLEAN, PrimitiveType.BOOLEAN)
          .put(TINYINT, PrimitiveType.INT)
          .put(SMALLINT, PrimitiveType.INT)
          .put(INTEGER, PrimitiveType.INT)
          .put(BIGINT, PrimitiveType.LONG)
          .put(REAL, PrimitiveType.FLOAT)
          .put(DOUBLE, PrimitiveType.DOUBLE)
          .put(VARCHAR, PrimitiveType.STRING)
          .put(VARBINARY, PrimitiveType.BINARY)
          .put(DATE, PrimitiveType.DATE)
          .put(TIMESTAMP, PrimitiveType.TIMESTAMP)
          .put(TIMESTAMPTZ, PrimitiveType.TIMESTAMPTZ)
          .buildOrThrow();

  private final SourceBody body;
  private final Original original;
  private final Callees functions;
  private final Map<Integer, String> types = new TreeMap<>();

  CallResolver(SourceBody body) {
    this.body = body;
    this.original = body.original();
    this.functions = new Callees(original.library().keySet());
  }

  /** The result of each call that is resolved so far, as {@link SparkBody} takes it. */
  Map<Integer, String> types() {
    return types;
  }

  /** Adds a call to the body's callees. */
  void resolve(SparkNode call) {
    List<String> written = call.list("name", String.class);
    Span span = new Span(call.span().start(), call.span().end());
    Name name = new Name(written.stream().map(part -> new Identifier(part, span)).toList());
    Callee callee =
        functions
            .find(Dialect.SPARK, original.function().namespace(), name)
            .orElseThrow(
                () -> body.refusal(call, "it is neither built into Spark nor in the library"));
    List<Definition> overloads =
        requireNonNull(original.library().get(callee.function())).definitions();
    boolean isTable = call.is("TableCall");
    List<CallArgument> arguments =
        Streams.zip(
                call.list("argumentNames", String.class).stream(),
                call.children().stream(),
                this::argument)
            .toList();
    Match match =
        SignatureMatcher.withUuidAsString(SPARK_TYPES::toEngine)
            .match(overloads, isTable ? FunctionType.UDTF : FunctionType.UDF, arguments);
    if (match instanceof Match.Failed failed) {
      throw body.refusal(call, failed.problem());
    }
    Match.Found found = (Match.Found) match;
    Definition overload = overloads.get(found.definition());
    Type result = isTable ? new ListType(overload.returnType()) : overload.returnType();
    types.put(
        span.start(),
        SPARK_TYPES
            .toEngine(result)
            .orElseThrow(() -> body.refusal(call, "Spark has no type " + result)));
    body.callees()
        .put(
            span.start(),
            new SourceBody.Callee(nameInTrino(callee, written), overload, found.argumentIndexes()));
  }

  /** A name as short as the author's, unless a built-in function of Trino's would take it. */
  private static List<String> nameInTrino(Callee callee, List<String> written) {
    if (written.size() == 1 && !BuiltIns.has(Dialect.TRINO, written.get(0))) {
      return written;
    }
    List<String> name = new ArrayList<>();
    callee.catalog().ifPresent(catalog -> name.add(written.get(0)));
    name.add(String.join(".", callee.function().namespace()));
    name.add(written.get(written.size() - 1));
    return name;
  }

  private CallArgument argument(String name, SparkNode value) {
    SqlType type = SparkTypes.of(value);
    Optional<Literal> literal = literalOf(value);
    return new CallArgument(
        Optional.of(name).filter(each -> !each.isEmpty()),
        literal.filter(Literal.Timestamp.class::isInstance).isPresent()
            ? Optional.of(PrimitiveType.TIMESTAMP)
            : icebergType(type),
        type.spell(Dialect.SPARK),
        literal);
  }

  private Optional<Literal> literalOf(SparkNode node) {
    SqlType type = SparkTypes.of(node);
    if (node.is("CreateArray")) {
      List<Literal> items =
          node.children().stream().flatMap(each -> literalOf(each).stream()).toList();
      return items.size() == node.children().size()
          ? Optional.of(new Literal.ListOf(items))
          : Optional.empty();
    }
    if (!node.is("Literal")) {
      return Optional.empty();
    }
    Object value = node.find("value", Object.class).orElse(null);
    if (value == null) {
      return Optional.of(new Literal.Null());
    }
    if (value instanceof Number number && type.isNumeric()) {
      return Optional.of(
          type.isFloating()
              ? new Literal.ApproximateNumber(number.doubleValue())
              : new Literal.ExactNumber(new BigDecimal(number.toString())));
    }
    if (type instanceof SqlType.Timestamp) {
      return LiteralRules.localTime(body, node).map(Literal.Timestamp::new);
    }
    return type == VARCHAR ? Optional.of(new Literal.Text(value.toString())) : Optional.empty();
  }

  private static Optional<Type> icebergType(SqlType type) {
    List<Type> parts = type.parts().stream().flatMap(part -> icebergType(part).stream()).toList();
    if (parts.size() < type.parts().size()) {
      return Optional.empty();
    }
    if (type instanceof SqlType.Decimal decimal) {
      return Optional.of(new DecimalType(decimal.precision(), decimal.scale()));
    }
    if (type instanceof SqlType.RowOf row && Set.copyOf(row.names()).size() == parts.size()) {
      return Optional.of(
          new StructType(
              Streams.zip(row.names().stream(), parts.stream(), StructType.Field::new).toList()));
    }
    if (type instanceof SqlType.MapOf) {
      return Optional.of(new MapType(parts.get(0), parts.get(1)));
    }
    return type instanceof SqlType.ArrayOf
        ? Optional.of(new ListType(parts.get(0)))
        : Optional.ofNullable(PRIMITIVES.get(type));
  }
}
