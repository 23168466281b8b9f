package dev.icebergudf.cli.translate.sql;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.or;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds the tests for null that guards need, on names where that says the same: {@code length(s) -
 * 4} is null just where {@code s} is.
 */
public final class Nulls {
  /** What gives null for a null operand and for no other, in Trino and in Spark's ANSI mode. */
  private static final Set<String> NULL_FOR_NULL =
      Set.of(
          "+",
          "-",
          "*",
          "/",
          "%",
          "div",
          "abs",
          "lower",
          "upper",
          "trim",
          "substr",
          "substring",
          "replace",
          "reverse",
          "length",
          "instr",
          "strpos",
          "year",
          "month",
          "day",
          "datediff",
          "date_diff",
          "format_datetime");

  private Nulls() {}

  public static Sql anyIsNull(List<Sql> values) {
    return or(toTest(values).stream().map(Conditions::isNull).toList());
  }

  public static Sql noneIsNull(Sql... values) {
    return and(toTest(List.of(values)).stream().map(Conditions::isNotNull).toList());
  }

  /** A value that can fail is tested itself, so that the null of another hides no error. */
  private static List<Sql> toTest(List<Sql> values) {
    boolean hasSeveral = values.stream().filter(Sql::nullable).count() > 1;
    List<Sql> tested = new ArrayList<>();
    for (Sql value : values) {
      List<Sql> sources = sources(value).toList();
      boolean isPlain =
          sources.stream().allMatch(source -> source.form() instanceof Sql.Name)
              && !(hasSeveral && value.has(Sql.Trait.FALLIBLE));
      for (Sql source : isPlain ? sources : List.of(value)) {
        if (tested.stream().noneMatch(source::isSameAs)) {
          tested.add(source);
        }
      }
    }
    return tested;
  }

  /** The parts of a value, one of which is null just where the value is. */
  private static Stream<Sql> sources(Sql value) {
    if (!value.nullable()) {
      return Stream.empty();
    }
    if (value.form() instanceof Sql.Operation operation
        && NULL_FOR_NULL.contains(operation.operator())) {
      return operation.operands().stream().flatMap(Nulls::sources);
    }
    return value
        .operandsOf("IF")
        .filter(parts -> parts.size() == 3 && parts.get(1).isNullLiteral())
        .filter(parts -> !parts.get(2).nullable())
        .map(parts -> testedBy(parts.get(0), value))
        .orElseGet(() -> Stream.of(value));
  }

  /** Reads back what {@link #anyIsNull} has built. Any other condition gives the whole. */
  private static Stream<Sql> testedBy(Sql condition, Sql whole) {
    return condition
        .operandsOf("OR")
        .map(sides -> sides.stream().flatMap(side -> testedBy(side, whole)))
        .orElseGet(() -> condition.operandsOf("IS NULL").orElse(List.of(whole)).stream());
  }
}
