package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.enclose;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Nulls.noneIsNull;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;

import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import java.util.List;

/**
 * The pieces of Trino's SQL that many rules need, above all those that deal with nulls and errors.
 */
public final class Guards {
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

  /** An error where a condition holds, and otherwise the result. */
  public static Sql failIf(Sql condition, String message, Sql result) {
    return ifElse(condition, fail(message), result).typed(result.type());
  }

  /** A result, with a fallback for where it is null though none of its inputs is. */
  public static Sql orElse(Sql result, Sql fallback, Sql... inputs) {
    return coalesce(result.orNull(), onlyIf(noneIsNull(inputs), fallback)).typed(result.type());
  }

  /** A whole number that is raised to a least value, unless it is known to be no less. */
  public static Sql atLeast(Sql value, Bounds bounds, long least) {
    if (bounds.min() >= least) {
      return value;
    }
    return value.constant(Long.class).isPresent()
        ? literal(least)
        : call("greatest", value, literal(least));
  }

  /** A whole number as a bigint, if adding to it or negating it could overflow its own type. */
  public static Sql roomy(Sql value, Bounds bounds) {
    return bounds.magnitude() < Bounds.of(value.type()).max()
        ? value
        : Coercions.fit(value, BIGINT);
  }
}
