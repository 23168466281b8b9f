package dev.icebergudf.cli.exporting;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.PrimitiveType;
import java.util.regex.Pattern;

/**
 * A call reads an instant in its caller's time zone. One of Spark's own functions keeps the zone of
 * the session that created it, and no SQL can change that. So it is made to fail in any other.
 */
final class SparkZones {
  /** The names of Spark's type for an instant, and of the built-ins that make or read one. */
  private static final Pattern ZONED_WORD =
      Pattern.compile(
          "(?i)(?!.*_ntz)(timestamp(_ltz|_seconds|_millis|_micros)?|\\w+_timestamp(_ltz)?|from_unixtime|now)");

  /**
   * The analyzer gives this the function's zone, and the optimizer gives current_timezone() the
   * caller's.
   */
  private static final String OWN_ZONE = "date_format(timestamp_seconds(0), 'VV')";

  private SparkZones() {}

  /** Whether an overload has an instant in its signature, or makes one in its body. */
  static boolean hasInstant(Parser parser, Routine routine, Body body) {
    return routine
            .types()
            .anyMatch(type -> NestedTypes.contains(type, PrimitiveType.TIMESTAMPTZ::equals))
        || parser.tokens(body.sql()).stream()
            .anyMatch(token -> ZONED_WORD.matcher(token.text()).matches());
  }

  /** An expression that gives a value in the function's own zone, and fails in any other. */
  static String onlyInOwnZone(Routine routine, String value) {
    String message =
        Dialect.SPARK.string(
            routine.function() + " runs only in the time zone that it was created in: ");
    return "CASE WHEN current_timezone() = %s THEN\n%s\nELSE raise_error(%s || %1$s) END"
        .formatted(OWN_ZONE, value, message);
  }
}
