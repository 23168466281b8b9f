package dev.icebergudf.cli.source.reader;

import java.util.Optional;

/** Tells SQL that YAML cut short at a {@code #} from SQL that a YAML comment follows. */
final class TruncatedSql {
  private TruncatedSql() {}

  /** Whether the comment ends a string, a quoted name or an SQL comment that the SQL left open. */
  static boolean continuesIn(String sql, String comment) {
    // In Spark a backslash escapes a quote, and in Trino it does not.
    return awaited(sql, false).filter(comment::contains).isPresent()
        || awaited(sql, true).filter(comment::contains).isPresent();
  }

  private static Optional<String> awaited(String sql, boolean backslashEscapes) {
    String closer = "";
    int i = 0;
    while (i < sql.length()) {
      char c = sql.charAt(i);
      int length = 1;
      if (closer.isEmpty()) {
        if (c == '\'' || c == '"' || c == '`') {
          closer = String.valueOf(c);
        } else if (sql.startsWith("/*", i) || sql.startsWith("--", i)) {
          closer = c == '/' ? "*/" : "\n";
          length = 2;
        }
      } else if (sql.startsWith(closer, i)) {
        length = closer.length();
        closer = "";
      } else if (c == '\\' && backslashEscapes && (closer.equals("'") || closer.equals("\""))) {
        length = 2;
      }
      i += length;
    }
    return closer.isEmpty() ? Optional.empty() : Optional.of(closer);
  }
}
