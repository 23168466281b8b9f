package dev.icebergudf.spark.subquery;

/** Spark could give wrong rows for a subquery, and no rewrite here prevents that. */
public final class UnsupportedSubqueryException extends RuntimeException {
  UnsupportedSubqueryException(String why) {
    super(why);
  }
}
