package dev.icebergudf.engine.match;

import dev.icebergudf.types.Type;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How one argument reaches one parameter with no cast written.
 *
 * @param distance orders the coercions of one step, from zero for an exact match
 * @param constant the value that stands in for the argument, if it is a literal that converts
 */
record Coercion(Step step, int distance, Optional<Constant> constant) {
  /** The ways to pass an argument, in order of preference. */
  enum Step {
    /** An exact match, or a widening. */
    WIDENING,
    LITERAL,
    /** Text as a UUID, in an engine that has no other type for one. */
    TEXT_AS_UUID
  }

  static final Comparator<Coercion> NEAREST_FIRST =
      Comparator.comparing(Coercion::step).thenComparingInt(Coercion::distance);

  /** The first way that passes the argument, given the widenings of its engine. */
  static Optional<Coercion> find(CallArgument argument, Type parameter, Widening engine) {
    return widen(argument, parameter, Widening.COMMON, Step.WIDENING)
        .or(() -> convert(argument, parameter))
        .or(() -> widen(argument, parameter, engine, Step.TEXT_AS_UUID));
  }

  private static Optional<Coercion> widen(
      CallArgument argument, Type parameter, Widening widening, Step step) {
    OptionalInt distance =
        argument.type().map(type -> widening.distance(type, parameter)).orElse(OptionalInt.empty());
    return distance.isPresent()
        ? Optional.of(new Coercion(step, distance.getAsInt(), Optional.empty()))
        : Optional.empty();
  }

  private static Optional<Coercion> convert(CallArgument argument, Type parameter) {
    if (argument.type().filter(type -> FieldOrder.differsAtAnyDepth(type, parameter)).isPresent()) {
      return Optional.empty();
    }
    return argument.literal().flatMap(literal -> LiteralConversion.of(literal, parameter));
  }
}
