package dev.icebergudf.trino.sql;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import dev.icebergudf.engine.body.BodyText;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.GroupingOperation;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.QuerySpecification;
import io.trino.sql.tree.Select;
import io.trino.sql.tree.SingleColumn;
import io.trino.sql.tree.SubqueryExpression;
import io.trino.sql.tree.TableSubquery;
import io.trino.sql.tree.WindowOperation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Reads a scalar's body {@code SELECT e} as {@code e}. As a subquery it could not stand in a
 * lambda, and would add a level of correlation to any subquery in {@code e}.
 *
 * @param blanks the tokens around the expression, each to be replaced with nothing
 */
record BareSelect(Node root, Map<Integer, String> blanks) {
  /** Takes off as many such levels as a body has, which may be none. */
  static BareSelect strip(BodyText text, Node body) {
    Node root = body;
    int first = 0;
    int last = text.size() - 1;
    for (Optional<SingleColumn> only = onlyColumn(root);
        only.isPresent();
        only = onlyColumn(root)) {
      for (; text.is(first, "("); first++) {
        last--;
      }
      root = only.get().getExpression();
      first +=
          text.is(first + 1, "DISTINCT") || (text.is(first + 1, "ALL") && !namesAll(root)) ? 2 : 1;
      if (only.get().getAlias().isPresent()) {
        last -= text.is(last - 1, "AS") ? 2 : 1;
      }
    }
    Map<Integer, String> blanks = new HashMap<>();
    IntStream.concat(IntStream.range(0, first), IntStream.range(last + 1, text.size()))
        .forEach(token -> blanks.put(token, ""));
    return new BareSelect(root, blanks);
  }

  /** Whether an expression has a window or a grouping operation outside its own subqueries. */
  static boolean needsQuery(Node expression) {
    return Iterables.any(
        Traverser.<Node>forTree(each -> each instanceof Query ? List.of() : each.getChildren())
            .depthFirstPreOrder(expression),
        node ->
            node instanceof GroupingOperation
                || node instanceof WindowOperation
                || (node instanceof FunctionCall call && call.getWindow().isPresent()));
  }

  /** ALL is not reserved, so it may be a parameter's name. */
  private static boolean namesAll(Node expression) {
    return Iterables.any(
        BodyParser.nodes(expression),
        node -> node instanceof Identifier name && name.getValue().equalsIgnoreCase("all"));
  }

  /** Each clause of a query is a child of its node, so a bare query has one child at each level. */
  private static Optional<SingleColumn> onlyColumn(Node node) {
    if (node.getChildren().size() != 1) {
      return Optional.empty();
    }
    Node child = node.getChildren().getFirst();
    if (node instanceof Select) {
      return child instanceof SingleColumn column && !needsQuery(column)
          ? Optional.of(column)
          : Optional.empty();
    }
    return node instanceof SubqueryExpression
            || node instanceof Query
            || node instanceof TableSubquery
            || node instanceof QuerySpecification
        ? onlyColumn(child)
        : Optional.empty();
  }
}
