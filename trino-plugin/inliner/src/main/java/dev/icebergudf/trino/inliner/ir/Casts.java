package dev.icebergudf.trino.inliner.ir;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.StandardErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.sql.ir.IrExpressions.ifExpression;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.OperatorNotFoundException;
import io.trino.spi.TrinoException;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.IsNull;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Row;
import io.trino.sql.planner.Symbol;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Casts to a declared type, so that the value is the one that every engine gives. Trino's own casts
 * do that but for two: a double too large for a real becomes infinite, and a timestamp with a zone
 * is read in its own zone, which other engines do not keep.
 */
public record Casts(IrContext context) {
  /** Fails unless {@code CAST} could turn what the body gives into what is declared. */
  public static void check(PlannerContext planner, String subject, Type actual, Type declared) {
    try {
      if (!actual.equals(declared)) {
        planner.getMetadata().getCoercion(actual, declared);
      }
    } catch (OperatorNotFoundException e) {
      throw new TrinoException(
          TYPE_MISMATCH,
          "%s is of type %s, which cannot be cast to the declared type %s"
              .formatted(subject, actual.getDisplayName(), declared.getDisplayName()),
          e);
    }
  }

  public Expression cast(Expression value, Type type) {
    if (!differs(value.type(), type)) {
      return plain(value, type);
    }
    List<Type> parts = type.getTypeParameters();
    return plain(
        switch (value.type()) {
          case ArrayType array ->
              context.call("transform", value, lambda(0, parts.getFirst(), array.getElementType()));
          case MapType map -> {
            Expression keys =
                context.call(
                    "transform_keys",
                    value,
                    lambda(0, parts.getFirst(), map.getKeyType(), map.getValueType()));
            yield context.call(
                "transform_values",
                keys,
                lambda(1, parts.getLast(), parts.getFirst(), map.getValueType()));
          }
          case RowType fields -> once(value, row -> toRow(row, type));
          case TimestampWithTimeZoneType instant ->
              context.call(
                  "at_timezone",
                  value,
                  new Constant(VARCHAR, utf8Slice(context.session().getTimeZoneKey().getId())));
          default -> once(value, this::toReal);
        },
        type);
  }

  /** Whether Trino's own cast could give another value, for the whole or for a part. */
  private static boolean differs(Type from, Type to) {
    if (from.equals(to)) {
      return false;
    }
    if (from instanceof TimestampWithTimeZoneType) {
      return to instanceof TimestampType || to.equals(DATE);
    }
    List<Type> parts = from.getTypeParameters();
    return (from.equals(DOUBLE) && to.equals(REAL))
        || (from.getBaseName().equals(to.getBaseName())
            && IntStream.range(0, parts.size())
                .anyMatch(i -> differs(parts.get(i), to.getTypeParameters().get(i))));
  }

  private Expression toReal(Expression number) {
    Expression narrowed = plain(number, REAL);
    Expression overflows =
        IrUtils.and(
            context.call("is_infinite", plain(narrowed, DOUBLE)),
            context.call("is_finite", number));
    return ifExpression(
        overflows,
        context.fail(NUMERIC_VALUE_OUT_OF_RANGE, "Out of range for real", REAL),
        narrowed);
  }

  private Expression toRow(Expression row, Type type) {
    List<Type> fields = type.getTypeParameters();
    Row result =
        new Row(
            IntStream.range(0, fields.size())
                .mapToObj(i -> cast(new FieldReference(row, i), fields.get(i)))
                .toList());
    return ifExpression(new IsNull(row), new Constant(result.type(), null), result);
  }

  /** A lambda that casts one of its arguments. */
  private Lambda lambda(int argument, Type type, Type... arguments) {
    List<Symbol> variables =
        Stream.of(arguments).map(each -> context.symbols().newSymbol("part", each)).toList();
    return new Lambda(variables, cast(variables.get(argument).toSymbolReference(), type));
  }

  private Expression once(Expression value, UnaryOperator<Expression> body) {
    return new ArgumentBinder(context)
        .bind(List.of(value), values -> body.apply(values.getFirst()));
  }

  private Expression plain(Expression value, Type type) {
    if (value instanceof Constant constant && value.type().equals(INTEGER) && type.equals(BIGINT)) {
      // The commonest cast of all, which is not worth a run of the optimizer.
      return new Constant(BIGINT, constant.value());
    }
    return value.type().equals(type) ? value : TrinoRelease.cast(context.planner(), value, type);
  }
}
