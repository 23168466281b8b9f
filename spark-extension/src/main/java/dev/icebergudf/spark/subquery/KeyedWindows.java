package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.optimizer.DecorrelateInnerQuery;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/**
 * Computes a window for all keys at once, where its rows are those with a given key. The window is
 * then uncorrelated, which Spark 3.5 requires, and Spark can keep just the top rows of each key.
 *
 * <pre>
 * Window f() OVER (ORDER BY day)      Filter cust = outer(p)
 * +- Filter cust = outer(p)       =>  +- Window f() OVER (PARTITION BY cust ORDER BY day)
 *    +- pay                              +- pay
 * </pre>
 */
final class KeyedWindows {
  private KeyedWindows() {}

  /**
   * An uncorrelated plan, and the conditions that pick the rows for one outer row from it.
   *
   * @param conditions each equates a column with an outer value, or reads outer values alone
   */
  private record Keyed(LogicalPlan plan, List<Expression> conditions) {
    List<Attribute> keys() {
      return conditions.stream()
          .flatMap(condition -> Scala.list(condition.references().toSeq()).stream())
          .distinct()
          .toList();
    }

    /** Some columns, followed by the keys that are not among them. */
    List<NamedExpression> withKeys(List<? extends NamedExpression> columns) {
      return Stream.<NamedExpression>concat(
              columns.stream(),
              keys().stream()
                  .filter(key -> columns.stream().noneMatch(c -> c.exprId().equals(key.exprId()))))
          .toList();
    }

    Keyed under(LogicalPlan operator) {
      return new Keyed(operator.withNewChildren(Scala.seq(List.of(plan))), conditions);
    }
  }

  /** The operator as it was, unless it is a window whose input is correlated by keys alone. */
  static LogicalPlan partitionByKeys(LogicalPlan operator) {
    if (!(operator instanceof Window window)
        || Correlation.readsOuter(window)
        || !Correlation.isCorrelated(window)) {
      return operator;
    }
    return pullUp(window.child())
        .<LogicalPlan>map(
            input -> {
              List<Expression> partitions = new ArrayList<>(Scala.list(window.partitionSpec()));
              partitions.addAll(input.keys());
              LogicalPlan all = input.under(NodeShim.withPartitions(window, partitions)).plan();
              return Nodes.project(
                  Scala.list(window.output()), Conjuncts.filter(input.conditions(), all));
            })
        .orElse(window);
  }

  private static Optional<Keyed> pullUp(LogicalPlan operator) {
    if (!Correlation.isCorrelated(operator)) {
      return Optional.of(new Keyed(operator, List.of()));
    }
    if (operator instanceof Filter filter) {
      return fromFilter(filter);
    }
    if (Correlation.readsOuter(operator)) {
      return Optional.empty();
    }
    if (operator instanceof Join join) {
      return fromJoin(join);
    }
    if (operator instanceof Project project) {
      return pullUp(project.child())
          .map(
              input ->
                  new Keyed(
                      Nodes.project(
                          input.withKeys(Scala.list(project.projectList())), input.plan()),
                      input.conditions()));
    }
    if (operator instanceof Aggregate aggregate && aggregate.groupingExpressions().nonEmpty()) {
      return pullUp(aggregate.child()).map(input -> groupByKeys(aggregate, input));
    }
    boolean passesKeysOn =
        operator instanceof SubqueryAlias
            || operator instanceof ResolvedHint
            || operator instanceof Sort
            || operator instanceof Distinct;
    return passesKeysOn
        ? pullUp(operator.children().head()).map(input -> input.under(operator))
        : Optional.empty();
  }

  private static Optional<Keyed> fromFilter(Filter filter) {
    Conjuncts terms = Conjuncts.of(filter.condition());
    if (!terms.correlated().stream().allMatch(DecorrelateInnerQuery::canPullUpOverAgg)) {
      return Optional.empty();
    }
    return pullUp(filter.child())
        .map(
            input ->
                new Keyed(
                    Conjuncts.filter(terms.local(), input.plan()),
                    concat(input.conditions(), terms.correlated())));
  }

  private static Optional<Keyed> fromJoin(Join join) {
    boolean isInner = join.joinType() instanceof InnerLike;
    boolean followsLeft =
        List.of(LeftOuter$.MODULE$, LeftSemi$.MODULE$, LeftAnti$.MODULE$).contains(join.joinType());
    if (!isInner && !(followsLeft && !Correlation.isCorrelated(join.right()))) {
      return Optional.empty();
    }
    return pullUp(join.left())
        .flatMap(
            left ->
                pullUp(join.right())
                    .map(
                        right ->
                            new Keyed(
                                join.withNewChildren(Scala.seq(List.of(left.plan(), right.plan()))),
                                concat(left.conditions(), right.conditions()))));
  }

  private static Keyed groupByKeys(Aggregate aggregate, Keyed input) {
    return new Keyed(
        NodeShim.aggregate(
            concat(Scala.list(aggregate.groupingExpressions()), input.keys()),
            input.withKeys(Scala.list(aggregate.aggregateExpressions())),
            input.plan()),
        input.conditions());
  }

  private static List<Expression> concat(
      List<Expression> first, List<? extends Expression> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
