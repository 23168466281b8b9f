package dev.icebergudf.engine;

import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.Literal;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.testing.FunctionDraft;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Overloads and arguments for the tests of the picker. */
final class TestCalls {
  private TestCalls() {}

  /** A scalar for each list of parameters, such as {@code a:int,b:date}. */
  static List<Overload> overloads(List<String> parameterLists) {
    FunctionDraft draft = FunctionDraft.of("ns.f(" + parameterLists.get(0) + ") int").is("1");
    parameterLists.stream().skip(1).forEach(list -> draft.or("(" + list + ") int").is("1"));
    return draft.overloads("trino", Map.of());
  }

  static CallArgument column(String type) {
    return CallArgument.of(Optional.empty(), Optional.of(Type.parse(type)), type);
  }

  static CallArgument named(String name, CallArgument value) {
    return new CallArgument(Optional.of(name), value.type(), value.engineType(), value.literal());
  }

  static CallArgument literal(Type type, Literal value) {
    return new CallArgument(
        Optional.empty(), Optional.of(type), type.toString(), Optional.of(value));
  }

  /** Reads {@code 40}, {@code 0.5e0}, {@code 'text'}, or a timestamp after {@code @}. */
  static CallArgument literal(String sql) {
    if (sql.startsWith("'")) {
      return literal(PrimitiveType.STRING, new Literal.Text(sql.substring(1, sql.length() - 1)));
    }
    if (sql.startsWith("@")) {
      return literal(
          PrimitiveType.TIMESTAMPTZ, new Literal.Timestamp(LocalDateTime.parse(sql.substring(1))));
    }
    if (sql.contains("e") || sql.equals("NaN")) {
      return literal(PrimitiveType.DOUBLE, new Literal.ApproximateNumber(Double.parseDouble(sql)));
    }
    BigDecimal number = new BigDecimal(sql);
    return literal(typeOf(number), new Literal.ExactNumber(number));
  }

  private static Type typeOf(BigDecimal number) {
    int bits = number.toBigInteger().bitLength();
    if (number.scale() > 0 || bits >= Long.SIZE) {
      return new DecimalType(Math.max(number.precision(), number.scale()), number.scale());
    }
    return bits < Integer.SIZE ? PrimitiveType.INT : PrimitiveType.LONG;
  }
}
