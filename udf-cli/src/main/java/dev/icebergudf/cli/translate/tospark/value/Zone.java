package dev.icebergudf.cli.translate.tospark.value;

import static dev.icebergudf.cli.translate.sql.Expressions.literal;

import dev.icebergudf.cli.translate.sql.Sql;

/**
 * The time zone that a {@code timestamp with time zone} carries in Trino. Spark's instant has none,
 * so the zone is followed through the translation, and applied where a local time is read.
 */
public sealed interface Zone {
  /** That of an argument, and of any local time that becomes an instant. */
  Zone SESSION = new Session();

  /** That in which Trino reads a table's column. */
  Zone UTC = new Named(literal("UTC"));

  /** One that is known only as the body runs. */
  Zone VARYING = new Varying();

  /** The session's zone. */
  record Session() implements Zone {}

  /** A zone whose name is a literal or a parameter. */
  record Named(Sql id) implements Zone {}

  /** Any zone. */
  record Varying() implements Zone {}

  /** The zone of a value that is either this one's or another's. */
  default Zone or(Zone other) {
    boolean isSame =
        equals(other)
            || (this instanceof Named one
                && other instanceof Named two
                && one.id().form().equals(two.id().form()));
    return isSame ? this : VARYING;
  }
}
