package dev.icebergudf.engine.match;

import dev.icebergudf.types.Type;
import java.util.Optional;

/**
 * The value that stands in for a literal argument. The engine casts it to the parameter's type as
 * it would any argument.
 *
 * @param type the parameter's type, but with a timestamp for each timestamptz in it, since only the
 *     engine knows the session's zone
 * @param value by the type: a Boolean, Integer, Long, Float, Double, BigDecimal at the type's
 *     scale, String, UUID, LocalDate or LocalDateTime; a Map in written order; or a List, for a
 *     list and for the fields of a struct. A Map or a List may hold null values.
 */
public record Constant(Type type, Object value) {
  /** A literal as a value of a type, unless some part of it would change. */
  public static Optional<Constant> of(Literal literal, Type type) {
    return LiteralConversion.of(literal, type).flatMap(Coercion::constant);
  }
}
