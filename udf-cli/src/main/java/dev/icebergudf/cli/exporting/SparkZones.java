package dev.icebergudf.cli.exporting;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Alias;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.PrimitiveType;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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

  /** Finds, in the name of a row's type, a field of some names that is or may hold an instant. */
  private static final String INSTANT_FIELD = "(?is)[<,](%s):(\\w+<.*)?\\btimestamp\\b";

  private SparkZones() {}

  /**
   * The condition under which a routine gives what a call would, unless it does so in any zone.
   *
   * @param tables those that the body reads, as the statement spells them
   */
  static Optional<String> condition(
      Parser parser, Routine routine, Body body, List<String> tables) {
    String sameZone = "current_timezone() = " + OWN_ZONE;
    List<SyntaxNode> tokens = parser.tokens(body.sql());
    if (routine
            .types()
            .anyMatch(type -> NestedTypes.contains(type, PrimitiveType.TIMESTAMPTZ::equals))
        || tokens.stream().anyMatch(token -> ZONED_WORD.matcher(token.text()).matches())) {
      return Optional.of(sameZone);
    }
    String columns =
        readsUnnamedColumns(body, tokens)
            ? ".*?"
            : body.references().stream()
                .flatMap(name -> name.parts().stream())
                .distinct()
                .map(Pattern::quote)
                .collect(joining("|"));
    if (tables.isEmpty() || columns.isEmpty()) {
      return Optional.empty();
    }
    // Only Spark knows the columns' types. It works out typeof as it plans, and reads no row for
    // it.
    String pattern = Dialect.SPARK.string(INSTANT_FIELD.formatted(columns));
    return Optional.of(
        tables.stream()
            .distinct()
            .map(
                table ->
                    "typeof((SELECT struct(*) FROM %s LIMIT 1)) NOT RLIKE %s"
                        .formatted(table, pattern))
            .collect(joining("\nAND ", sameZone + "\nOR ", "")));
  }

  /** An expression that gives a value under a {@link #condition}, and otherwise fails. */
  static String onlyIf(String condition, Routine routine, String value) {
    String message =
        Dialect.SPARK.string(
            routine.function() + " runs only in the time zone that it was created in: ");
    return "CASE WHEN %s THEN\n%s\nELSE raise_error(%s || %s) END"
        .formatted(condition, value, message, OWN_ZONE);
  }

  /** A star, a list of new names or a join by names may read a column that no expression names. */
  private static boolean readsUnnamedColumns(Body body, List<SyntaxNode> tokens) {
    return body.aliases().stream().anyMatch(alias -> alias.kind() == Alias.Kind.COLUMN)
        || tokens.stream()
            .anyMatch(
                token ->
                    token.says("NATURAL", "USING", "TABLE", "|>", "PIVOT", "UNPIVOT", "IDENTIFIER"))
        || IntStream.range(1, tokens.size()).anyMatch(i -> isStar(tokens, i));
  }

  /** The sign also stands in a product and in {@code count(*)}, which read no column by it. */
  private static boolean isStar(List<SyntaxNode> tokens, int index) {
    boolean counts =
        index > 1 && tokens.get(index - 2).says("count") && tokens.get(index - 1).says("(");
    return !counts
        && tokens.get(index).says("*")
        && tokens.get(index - 1).says("SELECT", "DISTINCT", "ALL", "*/", ",", ".", "(");
  }
}
