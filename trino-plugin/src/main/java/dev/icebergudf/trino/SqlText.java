package dev.icebergudf.trino;

/** Makes users' text safe to put into SQL. */
final class SqlText {
  private SqlText() {}

  static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
