package dev.icebergudf.cli.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The names of the engines' own functions, which in a body come before a neighbour's. A parser does
 * not know them, so two resources hold what {@code SHOW FUNCTIONS} lists in each stock engine. An
 * integration test keeps them in step with the releases that the build names.
 */
public final class BuiltIns {
  /** Trino's parser turns the first five into nodes of their own, and it hides the others. */
  private static final Set<String> UNLISTED_IN_TRINO =
      Set.of("coalesce", "format", "if", "nullif", "try", "fail", "version");

  private static final Set<String> VOLATILE_IN_TRINO = Set.of("rand", "random", "shuffle", "uuid");

  private static final Set<String> ZONING_IN_TRINO =
      Set.of(
          "at_timezone",
          "with_timezone",
          "from_iso8601_timestamp",
          "from_iso8601_timestamp_nanos",
          "from_unixtime",
          "parse_datetime");

  private static final Map<Dialect, Set<String>> LISTED =
      Maps.toMap(List.of(Dialect.values()), BuiltIns::read);

  private BuiltIns() {}

  /** Whether a name with no namespace means a function of the engine's own. */
  public static boolean has(Dialect dialect, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return listed(dialect).contains(lower)
        || (dialect == Dialect.TRINO && UNLISTED_IN_TRINO.contains(lower));
  }

  public static boolean has(Dialect dialect, Name name) {
    String schema = String.join(".", name.parts().subList(0, name.parts().size() - 1));
    return (name.parts().size() == 1
            || (dialect == Dialect.TRINO && schema.equalsIgnoreCase("system.builtin")))
        && has(dialect, name.last().text());
  }

  /**
   * Whether Trino takes a scalar of its own to be not deterministic. Those that read the clock
   * count as deterministic.
   */
  public static boolean isVolatileInTrino(String name) {
    return VOLATILE_IN_TRINO.contains(name.toLowerCase(Locale.ROOT));
  }

  /** Whether a scalar of Trino's can give an instant in a zone that the call chooses. */
  public static boolean choosesZoneInTrino(String name) {
    return ZONING_IN_TRINO.contains(name.toLowerCase(Locale.ROOT));
  }

  public static Set<String> listed(Dialect dialect) {
    return LISTED.getOrDefault(dialect, Set.of());
  }

  private static Set<String> read(Dialect dialect) {
    try {
      String names =
          Resources.toString(
              Resources.getResource(BuiltIns.class, dialect + "-functions.txt"), UTF_8);
      return Set.copyOf(
          Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(names));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
