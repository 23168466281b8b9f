package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.enclose;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;

import dev.icebergudf.cli.translate.sql.Conditions;
import dev.icebergudf.cli.translate.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The pieces of Trino's SQL that many rules need, above all those that deal with nulls and errors.
 */
public final class Guards {
  /** Functions of Trino's that give null for a null argument, and for no other. */
  private static final Set<String> NULL_FOR_NULL =
      Set.of("lower", "upper", "trim", "substr", "substring", "replace", "year", "month", "day");

  private Guards() {}

  public static Sql array(List<Sql> elements) {
    return enclose("ARRAY", "ARRAY[", elements, "]").withNullable(false);
  }

  public static Sql array(Sql... elements) {
    return array(List.of(elements));
  }

  public static Sql fail(String message) {
    return call("fail", literal(message));
  }

  /** The result where a condition holds, and otherwise NULL. */
  public static Sql onlyIf(Sql condition, Sql result) {
    return condition.isConstant()
        ? ifElse(condition, result, NULL)
        : call("IF", condition, result).typed(result.type()).orNull();
  }

  /** Whether none of some values is null. */
  public static Sql noneIsNull(Sql... values) {
    List<Sql> tested = new ArrayList<>();
    for (Sql value : values) {
      Sql source = nameThatMakesNull(value).orElse(value);
      if (value.nullable() && tested.stream().noneMatch(source::isSameAs)) {
        tested.add(source);
      }
    }
    return and(tested.stream().map(Conditions::isNotNull).toList());
  }

  /** The name that is null just where a value is, as {@code s} is for {@code lower(trim(s))}. */
  private static Optional<Sql> nameThatMakesNull(Sql value) {
    if (value.form() instanceof Sql.Operation operation
        && NULL_FOR_NULL.contains(operation.operator())) {
      List<Sql> open =
          operation.operands().stream()
              .filter(each -> !each.isConstant() || each.nullable())
              .toList();
      return open.size() == 1 ? nameThatMakesNull(open.get(0)) : Optional.empty();
    }
    return Optional.of(value).filter(each -> each.form() instanceof Sql.Name);
  }

  /** An error where a condition holds, and otherwise the result. */
  public static Sql failIf(Sql condition, String message, Sql result) {
    return ifElse(condition, fail(message), result).typed(result.type());
  }

  /** A result, with a fallback for where it is null though none of its inputs is. */
  public static Sql orElse(Sql result, Sql fallback, Sql... inputs) {
    return coalesce(result.orNull(), onlyIf(noneIsNull(inputs), fallback)).typed(result.type());
  }

  /** A sum in which whole numbers are added up, and zero is left out. */
  public static Sql shifted(Sql value, long amount) {
    Optional<Long> known = value.constant(Long.class);
    if (known.isPresent()) {
      return literal(known.get() + amount);
    }
    Optional<List<Sql>> difference =
        value
            .operandsOf("-")
            .filter(parts -> parts.size() == 2 && parts.get(1).constant(Long.class).isPresent());
    if (difference.isPresent()) {
      Sql start = difference.get().get(0);
      long rest = amount - difference.get().get(1).constant(Long.class).orElseThrow();
      // A length is too small to overflow, whichever way the numbers are added.
      if ((rest == 0 && start.form() instanceof Sql.Name)
          || start
              .operandsOf("length")
              .filter(parts -> parts.get(0).form() instanceof Sql.Name)
              .isPresent()) {
        return shifted(start, rest);
      }
    }
    return amount == 0
        ? value
        : (amount > 0 ? plus(value, literal(amount)) : minus(value, literal(-amount)))
            .typed(value.type());
  }

  /** A whole number that is raised to a least value, unless it is known to be no less. */
  public static Sql atLeast(Sql value, Bounds bounds, long least) {
    if (bounds.low() >= least) {
      return value;
    }
    return value.constant(Long.class).isPresent()
        ? literal(least)
        : call("greatest", value, literal(least));
  }

  /** A whole number as a bigint, if adding to it or negating it could overflow its own type. */
  public static Sql roomy(Sql value, Bounds bounds) {
    return bounds.magnitude() < Bounds.of(value.type()).high()
        ? value
        : Coercions.fit(value, BIGINT);
  }
}
