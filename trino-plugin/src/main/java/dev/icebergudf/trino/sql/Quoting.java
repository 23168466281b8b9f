package dev.icebergudf.trino.sql;

/** Makes users' text safe to put into SQL. */
public final class Quoting {
  private Quoting() {}

  public static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
