package dev.icebergudf.engine.body;

import java.util.function.Function;

/**
 * Which rule of an engine's grammar reads a body, and what a body may not hold though it parses.
 */
public final class BodyRules {
  /** A parser's time grows with the square of the depth, and would hold up a listing. */
  public static final int MAX_BRACKETS = 256;

  public static final String TOO_MANY_BRACKETS =
      "its brackets nest more than " + MAX_BRACKETS + " deep";
  public static final String STATEMENT = "the body is a statement, and not a query";
  public static final String TEXT_AFTER_EXPRESSION = "there is text after the expression";
  public static final String PARAMETER_MARKER = "a body cannot hold a parameter marker";
  public static final String WITH_FUNCTION = "a body cannot have WITH FUNCTION or WITH SESSION";

  private BodyRules() {}

  /** Whether Spark reads a scalar's body that starts with a token as a query. */
  public static boolean startsSparkQuery(String token) {
    return token.equalsIgnoreCase("SELECT") || token.equalsIgnoreCase("WITH");
  }

  /**
   * Parses a body for Trino as a query or as an expression, and finds its row counts on the way.
   * The two rules throw {@link InvalidBodyException} for a text that they do not take.
   */
  public static <T> T parseForTrino(
      BodyText text,
      RowCounts rowCounts,
      boolean isTableFunction,
      Function<String, T> statement,
      Function<String, T> expression) {
    if (isTableFunction || text.is(0, "SELECT", "WITH", "VALUES", "TABLE")) {
      return rowCounts.parse(statement);
    }
    try {
      return rowCounts.parse(expression);
    } catch (InvalidBodyException notAnExpression) {
      // A query may start with a bracket, as an expression may.
      if (!text.is(0, "(")) {
        throw notAnExpression;
      }
      try {
        return rowCounts.parse(statement);
      } catch (InvalidBodyException notAQuery) {
        throw notAQuery.position() > notAnExpression.position() ? notAQuery : notAnExpression;
      }
    }
  }
}
