package dev.icebergudf.trino.sql;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;

import com.google.common.collect.Iterables;
import dev.icebergudf.engine.body.BodyText;
import dev.icebergudf.engine.body.RowCounts;
import io.trino.spi.TrinoException;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A body that Trino's parser takes: one expression for a scalar, or one query. */
public final class CheckedBody {
  private final BodyText text;
  private final RowCounts rowCounts;
  private final List<String> parameters;
  private final Map<Integer, String> blanks;
  private final boolean needsBrackets;
  private final boolean holdsQuery;
  private final List<List<String>> calls = new ArrayList<>();

  CheckedBody(
      BodyText text,
      RowCounts rowCounts,
      List<String> parameters,
      Map<Integer, String> blanks,
      Node root,
      boolean isScalar) {
    this.text = text;
    this.rowCounts = rowCounts;
    this.parameters = parameters;
    this.blanks = Map.copyOf(blanks);
    this.needsBrackets = isScalar && root instanceof Query;
    this.holdsQuery = Iterables.any(BodyParser.nodes(root), Query.class::isInstance);
    for (Node node : BodyParser.nodes(root)) {
      if (node instanceof FunctionCall call) {
        calls.add(call.getName().getParts());
      } else if (node instanceof TableFunctionInvocation call) {
        calls.add(call.getName().getParts());
      }
    }
  }

  /** The parts of the name in each call of any function. */
  public List<List<String>> calls() {
    return Collections.unmodifiableList(calls);
  }

  /** Whether the body is a query or has a subquery. */
  public boolean holdsQuery() {
    return holdsQuery;
  }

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
