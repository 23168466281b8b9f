package dev.icebergudf.spark.rule;

import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.spark.catalog.NameQualifier;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTVFAliases;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.plans.Cross$;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Standard SQL's {@code FROM TABLE(f(x))}. Spark parses it as a call of a table function named
 * TABLE, whose argument is a call of a scalar. As in Trino, x may be a column from the left of a
 * join.
 *
 * <pre>
 * Join                    LateralJoin
 * :- t                =>  :- t
 * +- TABLE(f(t.x))        +- f(t.x)
 * </pre>
 */
record TableKeyword(NameQualifier names) {
  private static final List<String> NAME = List.of("table");
  private static final Set<JoinType> LATERAL_TYPES =
      Set.of(Inner$.MODULE$, Cross$.MODULE$, LeftOuter$.MODULE$);

  /** Marks a join that was made lateral in case its call names a column from the left. */
  private static final TreeNodeTag<Boolean> TENTATIVE =
      new TreeNodeTag<>("iceberg-udf tentatively lateral");

  /** Leaves the calls as Spark spells them. */
  LogicalPlan remove(LogicalPlan plan) {
    LogicalPlan joined =
        Trees.resolveUp(
            plan,
            TreePattern.UNRESOLVED_TABLE_VALUED_FUNCTION(),
            operator ->
                operator instanceof Join join && mayBeLateral(join)
                    ? tentativelyLateral(join)
                    : operator);
    return Trees.resolveUp(
        joined,
        TreePattern.UNRESOLVED_TABLE_VALUED_FUNCTION(),
        operator ->
            callIn(operator)
                .map(call -> NodeShim.withCall((UnresolvedTableValuedFunction) operator, call))
                .orElse(operator));
  }

  /**
   * Makes a join ordinary again once its call is known to take nothing from the left. Its arguments
   * may then come from an outer query, which a lateral join would put one level further off.
   */
  static LogicalPlan settleJoins(LogicalPlan plan) {
    return Trees.resolveUp(
        plan,
        TreePattern.LATERAL_JOIN(),
        operator ->
            operator instanceof LateralJoin join
                    && join.getTagValue(TENTATIVE).isDefined()
                    && join.left().resolved()
                    && !readsLeft(join)
                ? new Join(
                    join.left(),
                    join.right().plan(),
                    join.joinType(),
                    join.condition(),
                    JoinHint.NONE())
                : operator);
  }

  private Optional<UnresolvedFunction> callIn(LogicalPlan operator) {
    return operator instanceof UnresolvedTableValuedFunction table
            && table.name().size() == 1
            && table.name().head().equalsIgnoreCase(NAME.get(0))
            && table.functionArgs().size() == 1
            && table.functionArgs().head() instanceof UnresolvedFunction call
            && !MarkCalls.hasAggregateClause(call)
            && !names.isBuiltInOrTemporary(NAME, FunctionType.UDTF)
        ? Optional.of(call)
        : Optional.empty();
  }

  private boolean mayBeLateral(Join join) {
    LogicalPlan right = join.right();
    while (right instanceof SubqueryAlias || right instanceof UnresolvedTVFAliases) {
      right = right.children().head();
    }
    return LATERAL_TYPES.contains(join.joinType())
        && callIn(right)
            .filter(call -> call.exists(node -> Trees.nameIn(node).isPresent()))
            .isPresent();
  }

  private static LogicalPlan tentativelyLateral(Join join) {
    LogicalPlan lateral =
        Nodes.lateralJoin(join.left(), join.right(), join.joinType(), join.condition());
    lateral.setTagValue(TENTATIVE, true);
    return lateral;
  }

  private static boolean readsLeft(LateralJoin join) {
    return join.right()
        .plan()
        .exists(operator -> Trees.holds(operator, node -> isFrom(join.left(), node)));
  }

  private static boolean isFrom(LogicalPlan left, Expression node) {
    return node instanceof OuterReference
        || Trees.nameIn(node)
            .filter(name -> left.resolve(Scala.seq(name), left.conf().resolver()).isDefined())
            .isPresent();
  }
}
