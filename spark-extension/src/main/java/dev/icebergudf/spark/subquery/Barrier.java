package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.OuterParameters;
import dev.icebergudf.spark.shim.LineShim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Explode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.ListQuery;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Option;

/**
 * Keeps the result of one subquery out of the outer references of another. Spark's optimizer merges
 * projections and pushes filters through them before it makes joins of their subqueries, and it
 * never gets to a subquery that has ended up inside another's join condition. It puts nothing in
 * place of a generator's column.
 *
 * <pre>
 * Filter (SELECT ... k = outer(a))       Filter (SELECT ... k = outer(b))
 * +- Project (SELECT ...) AS a       =>  +- Generate explode(array(a)) AS b
 *                                           +- Project (SELECT ...) AS a
 * </pre>
 *
 * <p>As an optimizer rule, it makes a projection of the generator once the joins are made.
 */
public final class Barrier extends Rule<LogicalPlan> {
  /** The generator's qualifier, which unlike a tag is kept by every copy. */
  private static final Option<String> MARK = Option.apply("iceberg-udf barrier");

  /** A plan with one more column at its end, which has the value of a given one. */
  public static LogicalPlan over(LogicalPlan input, Attribute column) {
    return Nodes.generate(
        new Explode(new CreateArray(Scala.seq(List.<Expression>of(column)))),
        MARK,
        List.of(Nodes.attribute(column.name(), column.dataType())),
        input);
  }

  /** Puts a barrier under each column that an operator's subqueries take from another subquery. */
  static LogicalPlan underSubqueries(LogicalPlan operator) {
    if (!(operator instanceof Project || operator instanceof Filter)) {
      return operator;
    }
    LogicalPlan input = operator.children().head();
    // Spark 3.5 would merge an IN or an EXISTS into an aggregation, and then lose its result.
    boolean mayBeMerged =
        operator instanceof Project && !LineShim.decorrelatesPredicateSubqueries();
    Lineage results = Lineage.ofSubqueries(input, mayBeMerged);
    Map<Attribute, Expression> copies = new HashMap<>();
    for (Expression subquery : Trees.collect(operator, Trees::isSubquery)) {
      for (Attribute column : Scala.list(subquery.references().toSeq())) {
        if (results.contains(column) && !copies.containsKey(column)) {
          input = over(input, column);
          copies.put(column, input.output().last());
        }
      }
    }
    if (copies.isEmpty()) {
      // An IN of a constant takes no column, so any column will do for its barrier.
      return mayBeMerged
              && Trees.holds(operator, InSubquery.class)
              && isAggregation(input)
              && input.output().nonEmpty()
          ? Nodes.withWiderInputs(operator, List.of(over(input, input.output().head())))
          : operator;
    }
    LogicalPlan rewritten =
        operator.mapExpressions(
            expression ->
                Trees.replace(
                    expression,
                    Trees::isSubquery,
                    subquery -> OuterParameters.replace(subquery, copies)));
    return Nodes.withWiderInputs(rewritten, List.of(input));
  }

  /** Looks through the operators that the optimizer would merge or move out of the way. */
  private static boolean isAggregation(LogicalPlan plan) {
    if (plan instanceof Project || plan instanceof Filter || plan instanceof SubqueryAlias) {
      return isAggregation(plan.children().head());
    }
    return plan instanceof Aggregate || plan instanceof Distinct;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return remove(plan, false);
  }

  private static LogicalPlan remove(LogicalPlan plan, boolean underSubquery) {
    if (!plan.containsPattern(TreePattern.GENERATE())) {
      return plan;
    }
    LogicalPlan operator =
        plan.mapChildren(child -> remove(child, underSubquery || awaitsJoin(plan)));
    if (!underSubquery
        && operator instanceof Generate barrier
        && barrier.qualifier().equals(MARK)
        && barrier.generator() instanceof Explode explode
        && explode.child() instanceof CreateArray array
        && !barrier.child().exists(Barrier::awaitsJoin)) {
      List<NamedExpression> columns = new ArrayList<>(Scala.list(barrier.requiredChildOutput()));
      Attribute copy = barrier.generatorOutput().head();
      columns.add(Nodes.alias(array.children().head(), copy.name(), copy.exprId()));
      return Nodes.project(columns, barrier.child());
    }
    return operator;
  }

  private static boolean awaitsJoin(LogicalPlan operator) {
    return operator
        .expressions()
        .exists(
            expression ->
                expression.exists(
                    node ->
                        node instanceof ListQuery
                            || (node instanceof SubqueryExpression subquery
                                && subquery.children().nonEmpty())));
  }
}
