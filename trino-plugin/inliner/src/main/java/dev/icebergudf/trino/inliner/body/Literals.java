package dev.icebergudf.trino.inliner.body;

import static io.trino.sql.tree.ArithmeticUnaryExpression.Sign.MINUS;
import static java.util.Locale.ROOT;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.tree.ArithmeticUnaryExpression;
import io.trino.sql.tree.Array;
import io.trino.sql.tree.BooleanLiteral;
import io.trino.sql.tree.DecimalLiteral;
import io.trino.sql.tree.DoubleLiteral;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.GenericLiteral;
import io.trino.sql.tree.LongLiteral;
import io.trino.sql.tree.NodeRef;
import io.trino.sql.tree.NullLiteral;
import io.trino.sql.tree.Parameter;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.Row;
import io.trino.sql.tree.StringLiteral;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads an argument that is written out, as the Java value that {@link Callee#pick} takes. */
public record Literals(Map<NodeRef<Parameter>, Expression> markers) {
  /** Empty for NULL, which its type tells, and for anything that is not a literal. */
  public Optional<Object> valueOf(Expression expression) {
    return switch (expression) {
      case Parameter marker ->
          Optional.ofNullable(markers.get(NodeRef.of(marker))).flatMap(this::valueOf);
      case BooleanLiteral truth -> Optional.of(truth.getValue());
      case LongLiteral number -> Optional.of(BigDecimal.valueOf(number.getParsedValue()));
      case DecimalLiteral number -> Optional.of(new BigDecimal(number.getValue().replace("_", "")));
      case DoubleLiteral number -> Optional.of(number.getValue());
      case StringLiteral text -> Optional.of(text.getValue());
      case GenericLiteral typed -> timeOf(typed);
      case ArithmeticUnaryExpression signed ->
          valueOf(signed.getValue())
              .flatMap(value -> signed.getSign() == MINUS ? negate(value) : Optional.of(value));
      case Array array -> valuesOf(array.getValues()).map(Object.class::cast);
      case Row row -> valuesOf(TrinoRelease.fields(row)).map(Object.class::cast);
      case FunctionCall call ->
          call.getName().equals(QualifiedName.of("map"))
              ? valuesOf(TrinoRelease.arguments(call)).flatMap(Literals::mapOf)
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  private Optional<List<@Nullable Object>> valuesOf(List<Expression> expressions) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Expression expression : expressions) {
      Optional<Object> value = valueOf(expression);
      if (value.isEmpty() && !(expression instanceof NullLiteral)) {
        return Optional.empty();
      }
      values.add(value.orElse(null));
    }
    return Optional.of(values);
  }

  private static Optional<Object> mapOf(List<@Nullable Object> arrays) {
    if (arrays.size() != 2
        || !(arrays.getFirst() instanceof List<?> keys)
        || !(arrays.getLast() instanceof List<?> values)
        || keys.size() != values.size()) {
      return Optional.empty();
    }
    Map<Object, Object> map = new LinkedHashMap<>();
    IntStream.range(0, keys.size()).forEach(i -> map.put(keys.get(i), values.get(i)));
    // A key that is repeated or null is for Trino to refuse.
    return map.size() == keys.size() && !map.containsKey(null)
        ? Optional.of(map)
        : Optional.empty();
  }

  private static Optional<Object> negate(Object value) {
    return switch (value) {
      case BigDecimal number -> Optional.of(number.negate());
      case Double number -> Optional.of(-number);
      default -> Optional.empty();
    };
  }

  /** One with a zone, or in a looser form than ISO's, is picked for by its type alone. */
  private static Optional<Object> timeOf(GenericLiteral literal) {
    try {
      return switch (literal.getType().toLowerCase(ROOT)) {
        case "date" -> Optional.of(LocalDate.parse(literal.getValue()));
        case "timestamp" -> Optional.of(LocalDateTime.parse(literal.getValue().replace(' ', 'T')));
        default -> Optional.empty();
      };
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
