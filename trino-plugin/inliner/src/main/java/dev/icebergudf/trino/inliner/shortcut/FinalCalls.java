package dev.icebergudf.trino.inliner.shortcut;

import com.google.common.collect.Sets;
import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.ir.PickedFunction;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.FunctionKind;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.tree.CreateTableAsSelect;
import io.trino.sql.tree.ExplainAnalyze;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Insert;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.QuerySpecification;
import io.trino.sql.util.AstUtils;
import java.util.Optional;
import java.util.Set;

/**
 * The calls in a statement whose values reach no filter and no join, so that their bodies can prune
 * nothing. They stand in the arguments of an aggregate, or in the statement's own select list.
 */
final class FinalCalls {
  private final Analysis analysis;
  private final Set<Node> calls = Sets.newIdentityHashSet();

  private FinalCalls(Analysis analysis) {
    this.analysis = analysis;
  }

  /** The set knows nodes by their identity. It has no call in a view or in a body. */
  @SuppressWarnings("ReferenceEquality") // An equal subquery is not the outermost query.
  static Set<Node> in(Analysis analysis) {
    FinalCalls found = new FinalCalls(analysis);
    Node statement = analysis.getStatement();
    if (statement != null) {
      Node outermost = outermost(statement);
      AstUtils.preOrder(statement)
          .filter(QuerySpecification.class::isInstance)
          .map(QuerySpecification.class::cast)
          .filter(query -> !found.groupsByCall(query))
          .forEach(query -> found.search(query.getSelect(), query == outermost));
    }
    return found.calls;
  }

  private static Node outermost(Node statement) {
    return switch (statement) {
      case ExplainAnalyze explain -> outermost(explain.getStatement());
      case Insert insert -> outermost(insert.getQuery());
      case CreateTableAsSelect create -> outermost(create.getQuery());
      case Query query -> outermost(query.getQueryBody());
      default -> statement;
    };
  }

  /** A filter on a group's key goes below the grouping, and equal expressions are planned once. */
  private boolean groupsByCall(QuerySpecification query) {
    return analysis.isAggregation(query)
        && analysis.getGroupingSets(query).getOriginalExpressions().stream()
            .flatMap(AstUtils::preOrder)
            .anyMatch(this::isExpanded);
  }

  private void search(Node node, boolean isFinal) {
    if (node instanceof FunctionCall call) {
      Optional<ResolvedFunction> function = analysis.getResolvedFunction(call);
      if (isFinal && isExpanded(call)) {
        calls.add(call);
      }
      // The arguments of a body that holds a query may become the keys of a join.
      if (isExpanded(call)
          || function.filter(f -> !CalleeLookup.isOurs(f.functionId())).isPresent()) {
        boolean aggregates = function.orElseThrow().functionKind() == FunctionKind.AGGREGATE;
        TrinoRelease.arguments(call).forEach(argument -> search(argument, isFinal || aggregates));
      }
    } else if (!(node instanceof Query)) {
      // So may the value that is compared with the rows of a subquery.
      boolean joins =
          node instanceof io.trino.sql.tree.Expression
              && AstUtils.preOrder(node).anyMatch(Query.class::isInstance);
      if (!joins) {
        node.getChildren().forEach(child -> search(child, isFinal));
      }
    }
  }

  private boolean isExpanded(Node node) {
    return analysis
        .getResolvedFunction(node)
        .filter(function -> function.functionId() instanceof PickedFunction)
        .isPresent();
  }
}
