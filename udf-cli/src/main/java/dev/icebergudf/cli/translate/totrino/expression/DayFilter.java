package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;

import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.Optional;

/**
 * Writes a filter on the day of a column's instant as a range of that column. Spark skips files by
 * either form, and Trino not once the instant is moved to the session's zone.
 *
 * <pre>
 * to_date(sold_at) = d  =&gt;  sold_at &gt;= d AND sold_at &lt; date_add('day', 1, d)
 * </pre>
 */
public final class DayFilter {
  private DayFilter() {}

  /** The range for a comparison, if it is such a filter. */
  public static Optional<Sql> rewrite(SparkCall call, String operator) {
    int side = columnOf(call.child(0)).isPresent() ? 0 : 1;
    return columnOf(call.child(side))
        .filter(column -> call.isFilter() && isConstant(call.child(1 - side)))
        .map(column -> range(call.loose(column), operator, side == 1, call.argument(1 - side)));
  }

  /** The column, if an expression is the date of a column's instant. */
  public static Optional<SparkNode> columnOf(SparkNode date) {
    SparkNode cast = date.is("ParseToDate") ? date.node("replacement") : date;
    return Optional.of(cast)
        .filter(each -> each.is("Cast") && SparkTypes.of(each) == DATE)
        .map(each -> each.child(0))
        .filter(each -> each.is("AttributeReference") && SparkTypes.of(each).equals(TIMESTAMPTZ));
  }

  /** Whether a call with constants for its arguments makes a constant of it. */
  private static boolean isConstant(SparkNode value) {
    return !value.is("AttributeReference", "OuterReference", "ScalarSubquery", "Rand")
        && value.children().stream().distinct().allMatch(DayFilter::isConstant);
  }

  /** Trino takes a date for its start in the session's zone. */
  private static Sql range(Sql column, String operator, boolean isMirrored, Sql day) {
    Sql next = call("date_add", literal("day"), literal(1), day);
    if (operator.equals("=")) {
      return and(comparison(column, ">=", day), comparison(column, "<", next));
    }
    boolean isBefore = operator.startsWith("<") != isMirrored;
    return comparison(
        column, isBefore ? "<" : ">=", isBefore == operator.endsWith("=") ? next : day);
  }
}
