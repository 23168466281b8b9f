package dev.icebergudf.cli.translate.tospark.value;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;

import dev.icebergudf.cli.translate.sql.Sql;

/**
 * The time zone that a {@code timestamp with time zone} carries in Trino. Spark's instant has none,
 * so the zone is followed through the translation, and applied where a local time is read.
 *
 * @param id what gives its name: a literal, a parameter, or the session
 */
public record Zone(Sql id) {
  /** That of an argument, and of any local time that becomes an instant. */
  public static final Zone SESSION = new Zone(call("current_timezone"));

  /** That in which Trino reads a table's column. */
  public static final Zone UTC = new Zone(literal("UTC"));

  /** One that is known only as the body runs. */
  public static final Zone VARYING = new Zone(NULL);

  /** The zone of a value that is either this one's or another's. */
  public Zone or(Zone other) {
    return id.isSameAs(other.id) ? this : VARYING;
  }
}
