package dev.icebergudf.cli.translate.tospark.invocation;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.infix;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.special;

import dev.icebergudf.cli.translate.sql.Precedence;
import dev.icebergudf.cli.translate.sql.Sql;
import java.util.ArrayList;
import java.util.List;

/** Pieces of SQL that only Spark has. */
public final class SparkSql {
  public static final Sql INFINITY = literal(Double.POSITIVE_INFINITY);
  public static final Sql NAN = literal(Double.NaN);
  public static final Sql EMPTY_TEXT = literal("");

  private SparkSql() {}

  /** An interval of one unit, such as {@code INTERVAL '3' DAY}. */
  public static Sql interval(String amount, String unit) {
    return keyword("INTERVAL '" + amount + "' " + unit);
  }

  /** A struct with the given names, since {@code struct} would take the names of columns. */
  public static Sql struct(List<String> names, List<Sql> fields) {
    List<Sql> pairs = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      pairs.addAll(List.of(literal(names.get(i)), fields.get(i)));
    }
    return call("named_struct", pairs).withNullable(false);
  }

  public static Sql raise(String message) {
    return call("raise_error", literal(message));
  }

  public static Sql extract(String field, Sql time) {
    return special("extract", field + " FROM {}", time);
  }

  /** Integer division, which gives a {@code bigint}. */
  public static Sql div(Sql left, Sql right) {
    return infix(left, "div", Precedence.MULTIPLICATION, right);
  }

  public static Sql matches(Sql text, String regex) {
    return call("regexp_like", text, literal(regex));
  }

  /** Spark gives the empty text where nothing matches. */
  public static Sql regexpExtract(Sql text, String regex, long group) {
    return call("regexp_extract", text, literal(regex), literal(group));
  }

  public static Sql regexpReplace(Sql text, String regex, String replacement) {
    return call("regexp_replace", text, literal(regex), literal(replacement));
  }
}
