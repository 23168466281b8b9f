package dev.icebergudf.trino.routine;

import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.types.FixedType;
import java.util.List;

/** Decides which overloads Trino gets to pick from when it resolves a name in an expression. */
final class Candidates {
  private Candidates() {}

  /**
   * The scalars that a call could mean. A function without any offers its table overloads, so that
   * a call in the wrong place is told so.
   */
  static List<TrinoOverload> among(List<TrinoOverload> overloads) {
    List<TrinoOverload> scalars =
        overloads.stream().filter(each -> !each.overload().isTableFunction()).toList();
    return scalars.isEmpty()
        ? overloads
        : scalars.stream()
            .filter(each -> scalars.stream().noneMatch(other -> yields(each, other)))
            .toList();
  }

  /** Whether one overload would only take calls from another, or make them ambiguous. */
  private static boolean yields(TrinoOverload one, TrinoOverload other) {
    if (one.equals(other)
        || !other.hasAllParameterTypes()
        || one.overload().parameters().size() != other.overload().parameters().size()) {
      return false;
    }
    return !one.hasAllParameterTypes()
        || (fixedCount(one) > fixedCount(other)
            && one.parameterTypes().equals(other.parameterTypes()));
  }

  /** Trino has one type for {@code fixed} and {@code binary}, and its values are of any length. */
  private static long fixedCount(TrinoOverload each) {
    return each.overload().definition().signature().stream()
        .filter(FixedType.class::isInstance)
        .count();
  }
}
