package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * How a key reaches the body of a generated function. A key is null or an integer from 0 to 3. The
 * caller encodes it as an argument, and the body decodes it from the parameter.
 */
enum KeyType {
  INT("int", "%s", "%s"),
  LONG("long", "CAST(%s AS bigint)", "%s"),
  INT_AS_LONG("long", "%s", "%s"),
  INT_AS_DECIMAL("decimal(12,2)", "%s", "%s"),
  INT_AS_DOUBLE("double", "%s", "%s"),
  LONG_AS_DOUBLE("double", "CAST(%s AS bigint)", "%s"),
  STRING("string", "substr('ABC', 1, %s)", "length(lower(%s))"),

  /** The constants have an offset, a table's column has none, and the session is in UTC. */
  TIMESTAMPTZ(
      "timestamptz",
      IntStream.rangeClosed(0, 3)
          .mapToObj(
              key -> "WHEN %d THEN TIMESTAMP '2025-06-01 1%d:00:00 +10:00'".formatted(key, key))
          .collect(joining(" ", "CASE %s ", " END")),
      "hour(%s)");

  /** Every key, as SQL. */
  static final List<String> KEYS = List.of("CAST(NULL AS int)", "0", "1", "2", "3");

  /** The one key that a caller also has as a column of each type. */
  private static final String STORED_KEY = "c.k";

  private final String parameterType;
  private final String encoding;
  private final String decoding;

  KeyType(String parameterType, String encoding, String decoding) {
    this.parameterType = parameterType;
    this.encoding = encoding;
    this.decoding = decoding;
  }

  /** A select list that encodes the column {@code k} in each way. */
  static String columns() {
    return Arrays.stream(values())
        .map(type -> type.encode("k") + " AS " + type.column())
        .collect(joining(", "));
  }

  String parameterType() {
    return parameterType;
  }

  String encode(String key) {
    return key.equals(STORED_KEY) ? "c." + column() : encoding.formatted(key);
  }

  String decode(String parameter) {
    return decoding.formatted(parameter);
  }

  private String column() {
    return "k_" + name().toLowerCase(Locale.ROOT);
  }
}
