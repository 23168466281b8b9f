package dev.icebergudf.spark.catalyst;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UnresolvedNamedLambdaVariable;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.UnknownRuleId$;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/** Walks over Catalyst's trees. */
public final class Trees {
  private Trees() {}

  /** Applies a function to every node of an expression, children first. */
  public static Expression transformUp(Expression root, UnaryOperator<Expression> function) {
    return function.apply(root.mapChildren(child -> transformUp(child, function)));
  }

  /** As {@link #transformUp}, but only along the paths that lead to a pattern. */
  public static Expression transformUp(
      Expression root, Enumeration.Value pattern, UnaryOperator<Expression> function) {
    return root.transformUpWithPruning(
        node -> node.containsPattern(pattern), UnknownRuleId$.MODULE$, Scala.total(function));
  }

  /** As {@link #transformUp} with a pattern, in each of an operator's own expressions. */
  public static LogicalPlan transformExpressionsUp(
      LogicalPlan operator, Enumeration.Value pattern, UnaryOperator<Expression> function) {
    return operator.mapExpressions(expression -> transformUp(expression, pattern, function));
  }

  /** Applies a function to each subquery in an operator's own expressions. */
  public static LogicalPlan mapSubqueries(
      LogicalPlan operator, UnaryOperator<SubqueryExpression> function) {
    return transformExpressionsUp(
        operator,
        TreePattern.PLAN_EXPRESSION(),
        node -> node instanceof SubqueryExpression subquery ? function.apply(subquery) : node);
  }

  /** Applies a function to every operator of a plan and of its subqueries, children first. */
  public static LogicalPlan transformUpWithSubqueries(
      LogicalPlan root, UnaryOperator<LogicalPlan> function) {
    return root.transformUpWithSubqueries(Scala.total(function));
  }

  /** Visits the operators that are not yet analyzed and lead to a pattern, children first. */
  public static LogicalPlan resolveUp(
      LogicalPlan root, Enumeration.Value pattern, UnaryOperator<LogicalPlan> function) {
    return resolveUp(root, List.of(pattern), function);
  }

  /** As for one pattern, with the operators that lead to any of several. */
  public static LogicalPlan resolveUp(
      LogicalPlan root, List<Enumeration.Value> patterns, UnaryOperator<LogicalPlan> function) {
    Seq<Enumeration.Value> any = Scala.seq(patterns);
    return root.resolveOperatorsUpWithPruning(
        node -> node.containsAnyPattern(any), UnknownRuleId$.MODULE$, Scala.total(function));
  }

  /** Visits the operators that are not yet analyzed, parents first. */
  public static LogicalPlan resolveDown(LogicalPlan root, UnaryOperator<LogicalPlan> function) {
    return root.resolveOperatorsDown(Scala.total(function));
  }

  /** Applies a function to the outermost nodes that pass a test. */
  public static Expression replace(
      Expression root, Predicate<Expression> test, UnaryOperator<Expression> function) {
    return test.test(root)
        ? function.apply(root)
        : root.mapChildren(child -> replace(child, test, function));
  }

  /** The nodes of an operator's own expressions that pass a test, parents first. */
  public static List<Expression> collect(LogicalPlan operator, Predicate<Expression> test) {
    List<Expression> found = new ArrayList<>();
    Scala.list(operator.expressions()).forEach(expression -> collect(expression, test, found));
    return found;
  }

  private static void collect(Expression node, Predicate<Expression> test, List<Expression> found) {
    if (test.test(node)) {
      found.add(node);
    }
    Scala.list(node.children()).forEach(child -> collect(child, test, found));
  }

  /** The parts of a name. Inside a lambda, the parser takes every name for one of its variables. */
  public static Optional<List<String>> nameIn(Expression node) {
    if (node instanceof UnresolvedNamedLambdaVariable variable) {
      return Optional.of(Scala.list(variable.nameParts()));
    }
    return node instanceof UnresolvedAttribute name
        ? Optional.of(Scala.list(name.nameParts()))
        : Optional.empty();
  }

  /** Whether a node is one that Spark may turn into a join. An IN is that with its left side. */
  public static boolean isSubquery(Expression node) {
    return node instanceof SubqueryExpression || node instanceof InSubquery;
  }

  public static boolean contains(Expression root, Class<?> kind) {
    return root.exists(kind::isInstance);
  }

  /** The number of an expression's nodes that pass a test. */
  public static int count(Expression root, Predicate<Expression> test) {
    int count = test.test(root) ? 1 : 0;
    for (Expression child : Scala.list(root.children())) {
      count += count(child, test);
    }
    return count;
  }

  /** The number of nodes in an expression and its subqueries, other than literals. */
  public static int size(Expression root) {
    int size = root instanceof Literal ? 0 : 1;
    for (Expression child : Scala.list(root.children())) {
      size += size(child);
    }
    return root instanceof SubqueryExpression subquery ? size + size(subquery.plan()) : size;
  }

  /**
   * The number of a plan's operators and of the nodes in their expressions, other than literals.
   */
  public static int size(LogicalPlan root) {
    return 1
        + Scala.list(root.expressions()).stream().mapToInt(Trees::size).sum()
        + Scala.list(root.children()).stream().mapToInt(Trees::size).sum();
  }

  /** Whether some path from the root of an expression has more nodes than a limit. */
  public static boolean isDeeperThan(Expression root, int limit) {
    if (limit == 0) {
      return true;
    }
    for (Expression child : Scala.list(root.children())) {
      if (isDeeperThan(child, limit - 1)) {
        return true;
      }
    }
    return false;
  }

  /** Whether an operator's own expressions hold a node of a kind. */
  public static boolean holds(LogicalPlan operator, Class<?> kind) {
    return holds(operator, kind::isInstance);
  }

  public static boolean holds(LogicalPlan operator, Predicate<Expression> test) {
    return operator.expressions().exists(expression -> expression.exists(test::test));
  }

  /** Whether an expression is a whole column of an operator, and so must keep a name. */
  public static boolean isColumnOf(LogicalPlan operator, Expression expression) {
    if (operator instanceof Project project) {
      return isAmong(project.projectList(), expression);
    }
    return operator instanceof Aggregate aggregate
        && isAmong(aggregate.aggregateExpressions(), expression);
  }

  private static boolean isAmong(scala.collection.Seq<NamedExpression> columns, Object expression) {
    return columns.exists(column -> column == expression);
  }
}
