package dev.icebergudf.spark.subquery;

/** Spark could give wrong rows for a subquery, and no rewrite here prevents that. */
public final class UnsupportedSubqueryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnsupportedSubqueryException(String why) {
    super(why);
  }
}
