package dev.icebergudf.trino.sql;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;

import dev.icebergudf.engine.body.BodyText;
import dev.icebergudf.engine.body.RowCounts;
import io.trino.spi.TrinoException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A body that Trino's parser takes: one expression for a scalar, or one query.
 *
 * @param holdsQuery whether the body is a query or has a subquery
 * @param calls the parts of the name in each call of any function
 */
public record CheckedBody(
    BodyText text,
    RowCounts rowCounts,
    List<String> parameters,
    Map<Integer, String> blanks,
    boolean needsBrackets,
    boolean holdsQuery,
    List<List<String>> calls) {
  /** Whether the body is {@code SELECT e}, and is read as {@code e}. */
  public boolean isBareSelect() {
    return !blanks.isEmpty();
  }

  /** Whether the parameter at a position stands after LIMIT, OFFSET or FETCH FIRST. */
  public boolean countsRowsBy(int parameter) {
    return rowCounts.uses().stream().anyMatch(use -> use.parameter() == parameter);
  }

  /** The text for a call, given the constant of each parameter that has one. */
  public String sql(IntFunction<@Nullable Object> constants) {
    Map<Integer, String> replacements = new HashMap<>(blanks);
    replacements.putAll(rowCounts.replacements(i -> rowCount(i, constants.apply(i))));
    String sql = text.with(replacements);
    // The line break ends a comment that the query may end with.
    return needsBrackets ? "(" + sql + "\n)" : sql;
  }

  private long rowCount(int parameter, @Nullable Object constant) {
    if (constant instanceof Long count && count >= 0) {
      return count;
    }
    throw new TrinoException(
        INVALID_FUNCTION_ARGUMENT,
        "%s is a number of rows, so its argument must be a constant, whole and not negative"
            .formatted(parameters.get(parameter)));
  }
}
