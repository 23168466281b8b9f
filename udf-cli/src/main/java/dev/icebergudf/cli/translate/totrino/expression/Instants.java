package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.Set;

/**
 * Timestamps. Spark reads an instant in the session's zone, and Trino in a zone that the value
 * carries. A parameter carries the session's, and so does what a rule makes. A table's column
 * carries UTC, and a literal the zone that it names.
 */
public final class Instants {
  /** Kinds that read only the local time of an instant. */
  private static final Set<String> READS_LOCAL_TIME =
      Set.of(
          "Hour",
          "Minute",
          "Second",
          "SecondWithFraction",
          "DateFormatClass",
          "TimestampDiff",
          "MonthsBetween");

  private Instants() {}

  public static Sql sessionZone() {
    return call("current_timezone");
  }

  public static Sql inSessionZone(Sql instant) {
    return call("at_timezone", instant, sessionZone()).typed(instant.type());
  }

  /** An operand of either kind of timestamp, with Spark's type, whose fields are Spark's. */
  public static Sql zoned(SparkCall call, SparkNode operand) {
    Sql value = call.argument(operand);
    return value.type().equals(TIMESTAMPTZ) && mayHaveOwnZone(call, operand)
        ? inSessionZone(value)
        : value;
  }

  /**
   * A date or a timestamp of any type whose fields are those that Spark reads from an operand.
   *
   * @param readsTime whether it matters that Spark moves a local time that the clocks skip
   */
  public static Sql wallClock(SparkCall call, SparkNode operand, boolean readsTime) {
    Sql value = call.loose(operand);
    if (value.type() instanceof SqlType.Timestamp type && type.zoned()) {
      return mayHaveOwnZone(call, operand) ? inSessionZone(value) : value;
    }
    return readsTime && value.type() != DATE && !value.isConstant()
        ? call.argument(operand)
        : value;
  }

  private static boolean mayHaveOwnZone(SparkCall call, SparkNode node) {
    if (!SparkTypes.of(node).contains(TIMESTAMPTZ::equals)
        || node.is("Parameter", "Call", "TruncTimestamp", "TimestampAdd")) {
      return false;
    }
    if (node.is("Literal")) {
      return !call.body().startsWith(node, "\\w+\\s*'[\\d-]+([ T][\\d:.]*)?'");
    }
    return node.is("AttributeReference", "OuterReference", "NamedLambdaVariable", "ScalarSubquery")
        || node.children().stream().distinct().anyMatch(child -> mayHaveOwnZone(call, child));
  }

  /** For an expression that makes an instant of a local time, unless that is only read back. */
  public static void noteRepeatedHour(SparkCall call) {
    SparkCall reader = call.parent().orElse(null);
    while (reader != null && reader.node().is("ParseToTimestamp", "TryToTimestamp", "TryEval")) {
      reader = reader.parent().orElse(null);
    }
    boolean isReadBack =
        reader != null
            && (READS_LOCAL_TIME.contains(reader.node().kind())
                || (reader.node().is("Cast")
                    && Set.of(DATE, VARCHAR, TIMESTAMP).contains(reader.type())));
    if (!isReadBack) {
      call.note(Difference.REPEATED_HOUR);
    }
  }

  /** The whole seconds since 1970, rounded down. */
  public static Sql epochSeconds(Sql instant) {
    return cast(call("to_unixtime", call("date_trunc", literal("second"), instant)), BIGINT);
  }

  /** The six digits of a timestamp's fraction. Trino has no function for microseconds. */
  public static Sql fraction(Sql time) {
    return call("substr", cast(Coercions.fit(time, TIMESTAMP), VARCHAR), literal(-6))
        .typed(VARCHAR);
  }
}
