package dev.icebergudf.trino.inliner.ir;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.StandardErrorCode.INVALID_CAST_ARGUMENT;
import static io.trino.spi.StandardErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.TimestampType.createTimestampType;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.sql.ir.IrExpressions.ifExpression;

import dev.icebergudf.trino.inliner.contract.DeclaredType;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.OperatorNotFoundException;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.TrinoException;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.CharType;
import io.trino.spi.type.DateType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarbinaryType;
import io.trino.spi.type.VarcharType;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.In;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Lambda;
import io.trino.sql.planner.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Casts to a declared type, so that the value is the one that every engine gives. Trino's own casts
 * do not check a length, read texts that other engines read otherwise, make a double that is too
 * large for a real infinite, and keep the zone of an instant.
 */
public record Casts(IrContext context) {
  /** Fails unless what a body gives may be cast to what is declared. */
  public static void check(PlannerContext planner, Type actual, DeclaredType declared) {
    if (actual.equals(declared.type())) {
      return;
    }
    Optional<String> refusal = declared.refusal(actual);
    if (refusal.isPresent()) {
      throw new TrinoException(TYPE_MISMATCH, refusal.get());
    }
    try {
      planner.getMetadata().getCoercion(actual, declared.type());
    } catch (OperatorNotFoundException e) {
      throw new TrinoException(
          TYPE_MISMATCH,
          "Trino cannot cast %s to the declared type %s"
              .formatted(actual.getDisplayName(), declared.type().getDisplayName()),
          e);
    }
  }

  /** Trino's own cast. */
  public Expression cast(Expression value, Type type) {
    if (value instanceof Constant constant && value.type().equals(INTEGER) && type.equals(BIGINT)) {
      // The commonest cast of all, which is not worth a run of the optimizer.
      return new Constant(BIGINT, constant.value());
    }
    return value.type().equals(type) ? value : TrinoRelease.cast(context.planner(), value, type);
  }

  public Expression cast(Expression value, DeclaredType declared) {
    return cast(
        needsMore(value.type(), declared) ? prepare(value, declared) : value, declared.type());
  }

  /** Whether Trino's own cast could give another value, or miss an error, in some part. */
  private static boolean needsMore(Type from, DeclaredType declared) {
    return switch (from) {
      case TimestampWithTimeZoneType instant -> true;
      case TimestampType local ->
          declared.type() instanceof TimestampWithTimeZoneType instant
              && instant.getPrecision() < local.getPrecision();
      case DateType day -> declared.type() instanceof TimestampWithTimeZoneType;
      case VarcharType text -> declared.textPattern().isPresent();
      case CharType text -> declared.textPattern().isPresent();
      case VarbinaryType binary -> declared.length().isPresent();
      case DoubleType number -> declared.type().equals(REAL);
      default -> {
        List<Type> parts = from.getTypeParameters();
        yield IntStream.range(0, parts.size())
            .anyMatch(i -> needsMore(parts.get(i), declared.part(i)));
      }
    };
  }

  /** A value for which Trino's own cast is right. */
  private Expression prepare(Expression value, DeclaredType declared) {
    return switch (value.type()) {
      case ArrayType array ->
          context.call("transform", value, lambda(0, declared, array.getElementType()));
      case MapType map ->
          context.call(
              "transform_values",
              context.call(
                  "transform_keys",
                  value,
                  lambda(0, declared, map.getKeyType(), map.getValueType())),
              lambda(1, declared, declared.part(0).type(), map.getValueType()));
      case RowType fields -> once(value, row -> toRow(row, declared));
      case TimestampWithTimeZoneType instant -> SessionZone.apply(context, value);
      // A filter on one cast that both rounds and adds a zone finds no rows. The step between can
      // go once every supported release has the fix for trinodb/trino#30496.
      case TimestampType local -> cast(value, localTypeOf(declared));
      // Trino's own cast of a date takes the offset at midnight in UTC, which is an hour off on the
      // days when the clocks change in between, as in Sydney.
      case DateType day -> cast(value, localTypeOf(declared));
      case VarcharType text -> readText(value, declared);
      case CharType text -> readText(value, declared);
      case VarbinaryType binary ->
          once(value, bytes -> checked(bytes, hasLength(bytes, declared), declared));
      default -> once(value, this::toReal);
    };
  }

  private static Type localTypeOf(DeclaredType instant) {
    return createTimestampType(((TimestampWithTimeZoneType) instant.type()).getPrecision());
  }

  private Expression readText(Expression value, DeclaredType declared) {
    Expression text =
        once(cast(value, VARCHAR), each -> checked(each, hasForm(each, declared), declared));
    return declared.type().equals(REAL) ? cast(cast(text, DOUBLE), declared) : text;
  }

  private Expression hasForm(Expression text, DeclaredType declared) {
    var texts = TrinoRelease.argumentTypes(List.of(VARCHAR, VARCHAR));
    ResolvedFunction matches =
        context.planner().getMetadata().resolveBuiltinFunction("regexp_like", texts);
    Constant pattern = new Constant(VARCHAR, utf8Slice(declared.textPattern().orElseThrow()));
    return new Call(matches, List.of(text, cast(pattern, matches.signature().getArgumentType(1))));
  }

  private Expression hasLength(Expression bytes, DeclaredType declared) {
    Constant length = new Constant(BIGINT, (long) declared.length().orElseThrow());
    return new In(context.call("length", bytes), List.of(length));
  }

  /** The condition is null for a null value, which passes. */
  private Expression checked(Expression value, Expression condition, DeclaredType declared) {
    return ifExpression(
        context.call("$not", condition),
        context.fail(INVALID_CAST_ARGUMENT, declared.invalidValueMessage(), value.type()),
        value);
  }

  private Expression toReal(Expression number) {
    Expression narrowed = cast(number, REAL);
    Expression overflows =
        IrUtils.and(
            context.call("is_infinite", cast(narrowed, DOUBLE)), context.call("is_finite", number));
    return ifExpression(
        overflows,
        context.fail(NUMERIC_VALUE_OUT_OF_RANGE, "Out of range for real", REAL),
        narrowed);
  }

  private Expression toRow(Expression row, DeclaredType declared) {
    return RebuiltRows.of(
        row,
        IntStream.range(0, row.type().getTypeParameters().size())
            .mapToObj(i -> cast(new FieldReference(row, i), declared.part(i)))
            .toList());
  }

  /** A lambda that takes the parts of an array or a map, and casts one of them. */
  private Lambda lambda(int part, DeclaredType whole, Type... arguments) {
    List<Symbol> variables =
        Stream.of(arguments).map(each -> context.symbols().newSymbol("part", each)).toList();
    return new Lambda(variables, cast(variables.get(part).toSymbolReference(), whole.part(part)));
  }

  private Expression once(Expression value, UnaryOperator<Expression> body) {
    return new ArgumentBinder(context)
        .bind(List.of(value), values -> body.apply(values.getFirst()));
  }
}
