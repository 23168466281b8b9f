package dev.icebergudf.trino.inliner.ir;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.VarcharType.VARCHAR;

import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.DeclaredType;
import dev.icebergudf.trino.inliner.contract.Pick;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.sql.ir.Array;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.Row;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a call's arguments reach the parameters of its overload, and how its results come back.
 *
 * @param positions for each parameter, the position of its argument
 * @param converted for each parameter, what takes the place of a literal that needs converting
 * @param results the columns of a table function, or the one result of a scalar
 */
public record CallCoercions(
    List<DeclaredType> declared,
    List<Integer> positions,
    List<Optional<Map.Entry<Type, Object>>> converted,
    List<DeclaredType> results) {
  public static CallCoercions of(Pick pick) {
    Callee callee = pick.callee();
    List<Integer> positions = pick.positions();
    return new CallCoercions(
        IntStream.range(0, positions.size()).mapToObj(callee::declaredParameter).toList(),
        positions,
        IntStream.range(0, positions.size()).mapToObj(pick::converted).toList(),
        IntStream.range(0, callee.resultCount()).mapToObj(callee::declaredResult).toList());
  }

  /** A column of a table function, or at position 0 a scalar's result, from what the body gives. */
  public Expression result(IrContext context, int position, Expression value) {
    return new Casts(context).cast(value, results.get(position));
  }

  /** A parameter's value, from its argument as the call has it. */
  public Expression value(IrContext context, int parameter, Expression argument) {
    Expression given =
        converted
            .get(parameter)
            .map(literal -> literal(context, literal.getKey(), literal.getValue()))
            .orElse(argument);
    return new Casts(context).cast(given, declared.get(parameter));
  }

  private static Expression literal(IrContext context, Type type, @Nullable Object value) {
    List<Type> parts = type.getTypeParameters();
    Expression built =
        switch (value) {
          case null -> new Constant(type, null);
          case List<?> items ->
              type instanceof RowType
                  ? new Row(
                      IntStream.range(0, items.size())
                          .mapToObj(i -> literal(context, parts.get(i), items.get(i)))
                          .toList())
                  : array(context, parts.getFirst(), items);
          case Map<?, ?> map ->
              context.call(
                  "map",
                  array(context, parts.getFirst(), map.keySet()),
                  array(context, parts.getLast(), map.values()));
          case BigDecimal number -> text(number.toPlainString());
          case LocalDateTime timestamp ->
              text(timestamp.toLocalDate() + " " + timestamp.toLocalTime());
          default -> text(value.toString());
        };
    return new Casts(context).cast(built, type);
  }

  private static Expression array(IrContext context, Type element, Collection<?> values) {
    return new Array(
        element, values.stream().map(each -> literal(context, element, each)).toList());
  }

  private static Constant text(String text) {
    return new Constant(VARCHAR, utf8Slice(text));
  }
}
