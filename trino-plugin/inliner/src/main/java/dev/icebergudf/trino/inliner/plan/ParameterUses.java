package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.Parameters;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.ir.PickedFunction;
import io.trino.sql.tree.CoalesceExpression;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.GroupBy;
import io.trino.sql.tree.IfExpression;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.LambdaExpression;
import io.trino.sql.tree.Lateral;
import io.trino.sql.tree.LogicalExpression;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.PatternRecognitionRelation;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.SearchedCaseExpression;
import io.trino.sql.tree.SimpleCaseExpression;
import io.trino.sql.tree.SubqueryExpression;
import io.trino.sql.tree.TableFunctionInvocation;
import io.trino.sql.tree.TryExpression;
import io.trino.sql.tree.Values;
import io.trino.sql.tree.WhenClause;
import io.trino.sql.tree.WindowFrame;
import io.trino.sql.util.AstUtils;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a body uses one parameter.
 *
 * @param count how often it names it, with the check that {@code return-null} adds
 * @param isNeeded whether a query in the body uses it where no CASE, TRY or the like of that query
 *     guards it. One outside does not count, since Trino runs a subquery for every row.
 * @param takesSubquery whether Trino would plan a subquery at every use
 */
record ParameterUses(int count, boolean isNeeded, boolean takesSubquery) {
  private static final ParameterUses NONE = new ParameterUses(0, false, true);
  private static final ParameterUses NULL_CHECK = new ParameterUses(1, false, true);

  /** Nodes that may skip any of their children but the first. */
  private static final Set<Class<? extends Node>> CHOICES =
      Set.of(
          SearchedCaseExpression.class,
          SimpleCaseExpression.class,
          WhenClause.class,
          IfExpression.class,
          CoalesceExpression.class);

  private static final Set<Class<? extends Node>> WITHOUT_SUBQUERIES =
      Set.of(
          LambdaExpression.class,
          Values.class,
          PatternRecognitionRelation.class,
          WindowFrame.class,
          GroupBy.class);

  private record Place(boolean inQuery, boolean guarded, boolean takesSubquery) {}

  static ParameterUses of(PlanningContext planning, QueryCall call, ParameterSlot slot) {
    IdentityHashMap<ParameterSlot, ParameterUses> known = planning.state().uses;
    if (!known.containsKey(slot)) {
      call.slots()
          .forEach(each -> known.put(each, call.returnsNullOnNullInput() ? NULL_CHECK : NONE));
      call.body().ifPresent(body -> find(planning, body.tree(), new Place(false, false, true)));
    }
    return known.getOrDefault(slot, NONE);
  }

  private static void find(PlanningContext planning, Node node, Place place) {
    ParameterSlot slot = Parameters.slotOf(planning.analysis(), node);
    QueryCall call = planning.calls().at(node);
    if (slot != null) {
      planning
          .state()
          .uses
          .merge(
              slot,
              new ParameterUses(1, place.inQuery() && !place.guarded(), place.takesSubquery()),
              ParameterUses::plus);
    } else if (call != null) {
      for (ParameterSlot inner : call.slots()) {
        find(
            planning,
            inner.argument(),
            new Place(
                true,
                place.guarded() || !of(planning, call, inner).isNeeded(),
                place.takesSubquery()));
      }
    } else {
      List<? extends Node> children = node.getChildren();
      for (int i = 0; i < children.size(); i++) {
        Node child = children.get(i);
        find(
            planning,
            child,
            new Place(
                place.inQuery()
                    || node instanceof Query
                    || subqueriesBeside(node).findAny().isPresent(),
                !(node instanceof Query) && (place.guarded() || guards(planning, node, i)),
                place.takesSubquery() && plansSubqueries(node, child)));
      }
    }
  }

  /**
   * The subqueries among a node's operands. Trino computes the other operand of such an IN for
   * every row too. It is a child in some releases, and a child's child in others.
   */
  static Stream<Node> subqueriesBeside(Node node) {
    return node.getChildren().stream()
        .<Node>flatMap(child -> Stream.concat(Stream.of(child), child.getChildren().stream()))
        .filter(SubqueryExpression.class::isInstance);
  }

  /** Whether a row may pass through a node without evaluating one of its children. */
  static boolean guards(PlanningContext planning, Node node, int child) {
    if (CHOICES.contains(node.getClass())
        || (node instanceof LogicalExpression logical
            && logical.getOperator() == LogicalExpression.Operator.OR)) {
      return child > 0;
    }
    return node instanceof TryExpression
        || node instanceof LambdaExpression
        || planning
            .analysis()
            .getResolvedFunction(node)
            .filter(function -> function.functionId() instanceof PickedFunction)
            .isPresent();
  }

  private static boolean plansSubqueries(Node node, Node child) {
    if (node instanceof Join join && child instanceof Expression) {
      return AstUtils.preOrder(join.getRight())
          .noneMatch(each -> each instanceof Lateral || each instanceof TableFunctionInvocation);
    }
    return !WITHOUT_SUBQUERIES.contains(node.getClass());
  }

  private ParameterUses plus(ParameterUses other) {
    return new ParameterUses(
        count + other.count, isNeeded || other.isNeeded, takesSubquery && other.takesSubquery);
  }
}
