package dev.icebergudf.trino.inliner.body;

import static io.trino.spi.StandardErrorCode.EXPRESSION_NOT_SCALAR;
import static io.trino.spi.function.FunctionKind.SCALAR;
import static io.trino.sql.analyzer.SemanticExceptions.semanticException;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import io.trino.metadata.ResolvedFunction;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.GroupingOperation;
import io.trino.sql.tree.Literal;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.WindowOperation;
import io.trino.sql.util.AstUtils;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Questions about analyzed syntax trees. */
public final class Trees {
  private Trees() {}

  /** The nodes of an expression, down to its subqueries but not into them. */
  public static Stream<Node> outsideQueries(Node root) {
    return Streams.stream(
        Traverser.<Node>forTree(node -> node instanceof Query ? List.of() : node.getChildren())
            .depthFirstPreOrder(root));
  }

  /** The first aggregate, window or grouping operation that is not in a subquery. */
  public static Optional<Node> firstAggregate(Analysis analysis, Node tree) {
    return outsideQueries(tree)
        .filter(
            node ->
                isWindowOrGrouping(node)
                    || analysis
                        .getResolvedFunction(node)
                        .filter(function -> function.functionKind() != SCALAR)
                        .isPresent())
        .findFirst();
  }

  static boolean isWindowOrGrouping(Node node) {
    return node instanceof GroupingOperation
        || node instanceof WindowOperation
        || (node instanceof FunctionCall call && call.getWindow().isPresent());
  }

  public static void checkScalar(Analysis analysis, Node tree) {
    firstAggregate(analysis, tree)
        .ifPresent(
            node -> {
              throw semanticException(
                  EXPRESSION_NOT_SCALAR,
                  node,
                  "An aggregate or window function is not allowed here: %s",
                  node instanceof FunctionCall call ? call.getName() : node);
            });
  }

  public static boolean isDeterministic(Analysis analysis, Node tree) {
    return AstUtils.preOrder(tree)
        .flatMap(node -> analysis.getResolvedFunction(node).stream())
        .allMatch(ResolvedFunction::deterministic);
  }

  /** The number of nodes, other than literals. */
  public static long size(Node tree) {
    return AstUtils.preOrder(tree).filter(node -> !(node instanceof Literal)).count();
  }
}
