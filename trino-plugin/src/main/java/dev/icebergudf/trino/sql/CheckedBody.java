package dev.icebergudf.trino.sql;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A body that Trino's parser takes: one expression for a scalar, or one query. */
public final class CheckedBody {
  private final BodyText text;
  private final RowCounts rowCounts;
  private final Map<Integer, String> blanks;
  private final boolean needsBrackets;
  private final boolean holdsQuery;

  CheckedBody(
      BodyText text,
      RowCounts rowCounts,
      Map<Integer, String> blanks,
      boolean needsBrackets,
      boolean holdsQuery) {
    this.text = text;
    this.rowCounts = rowCounts;
    this.blanks = Map.copyOf(blanks);
    this.needsBrackets = needsBrackets;
    this.holdsQuery = holdsQuery;
  }

  /** Whether the body is a query or has a subquery. */
  public boolean holdsQuery() {
    return holdsQuery;
  }

  /** The text for a call, given the constant of each parameter that has one. */
  public String sql(IntFunction<@Nullable Object> constants) {
    Map<Integer, String> replacements = new HashMap<>(blanks);
    replacements.putAll(rowCounts.replacements(constants));
    String sql = text.with(replacements);
    // The line break ends a comment that the query may end with.
    return needsBrackets ? "(" + sql + "\n)" : sql;
  }
}
