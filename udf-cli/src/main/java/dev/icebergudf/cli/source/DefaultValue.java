package dev.icebergudf.cli.source;

import static dev.icebergudf.types.PrimitiveType.BOOLEAN;
import static dev.icebergudf.types.PrimitiveType.DATE;
import static dev.icebergudf.types.PrimitiveType.DOUBLE;
import static dev.icebergudf.types.PrimitiveType.LONG;
import static dev.icebergudf.types.PrimitiveType.STRING;
import static dev.icebergudf.types.PrimitiveType.TIME;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ_NS;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP_NS;
import static dev.icebergudf.types.PrimitiveType.UNKNOWN;
import static java.util.Map.entry;

import dev.icebergudf.engine.CastTable;
import dev.icebergudf.engine.TrinoCasts;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A parameter's default in one dialect. It is cast as a result is, but by plain SQL, since any
 * reader of the spec may run the overload that it makes.
 */
record DefaultValue(Dialect dialect, String sql, Type type) {
  /** The expressions whose type shows without an engine. The first that matches counts. */
  private static final List<Map.Entry<Pattern, Type>> PLAIN =
      List.of(
          plain("null", UNKNOWN),
          plain("true|false", BOOLEAN),
          plain("[+-]?\\d+", LONG),
          plain("[+-]?[\\d.]+", new DecimalType(38, 18)),
          plain("[+-]?[\\d.]+e[+-]?\\d+", DOUBLE),
          plain("'[^'\\\\]*'", STRING),
          plain("date\\s*'[^']*'|current_date", DATE),
          plain("timestamp\\s*'[\\d-]+( [\\d:.]+)?'|localtimestamp", TIMESTAMP),
          plain("timestamp\\s*'[^']*'|current_timestamp|now\\(\\)", TIMESTAMPTZ));

  private static final Set<Type> LOCAL_TIMES = Set.of(DATE, TIME, TIMESTAMP, TIMESTAMP_NS);

  /** Why a result of this value would be refused, if that shows without an engine. */
  Optional<String> refusal() {
    Type given = plainType().orElse(UNKNOWN);
    if (!CastTable.allows(given, type)) {
      return Optional.of(
          "'default' cannot be cast to %s alike in every engine; write a value of that type"
              .formatted(type));
    }
    String text = sql.strip();
    return CastTable.textForm(type)
        .filter(
            form ->
                given == STRING && !text.substring(1, text.length() - 1).matches(form.pattern()))
        .map(
            form ->
                "'default' is not a valid %s; it must look like '%s'"
                    .formatted(type, form.example()));
  }

  /** The default as a value of the parameter's type. */
  String asArgument() {
    SqlTypes types = dialect.types();
    return types.cast(
        switch (dialect) {
          case SPARK -> mayHaveFraction() ? types.cast(sql, SqlTypes.rounding(type)) : sql;
          case TRINO -> mayHaveZone() ? inSessionZone(types) : sql;
        },
        type);
  }

  /** Spark's own cast would cut a fraction off. Text for a whole number must have none. */
  private boolean mayHaveFraction() {
    return !SqlTypes.rounding(type).equals(type)
        && plainType().filter(List.of(UNKNOWN, BOOLEAN, LONG, STRING)::contains).isEmpty();
  }

  private boolean mayHaveZone() {
    return LOCAL_TIMES.contains(type) && plainType().orElse(TIMESTAMPTZ) == TIMESTAMPTZ;
  }

  /** Trino's own cast would read an instant in the zone that it came in. */
  private String inSessionZone(SqlTypes types) {
    String instant = TrinoCasts.inSessionZone(types.cast(sql, TIMESTAMPTZ_NS));
    return plainType().isPresent()
        ? instant
        : "IF(typeof(%s) LIKE '%%zone', %s, %s)"
            .formatted(SqlTypes.bracket(sql), types.cast(instant, type), types.cast(sql, type));
  }

  private Optional<Type> plainType() {
    return PLAIN.stream()
        .filter(each -> each.getKey().matcher(sql.strip()).matches())
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static Map.Entry<Pattern, Type> plain(String pattern, Type type) {
    return entry(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), type);
  }
}
