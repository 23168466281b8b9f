package dev.icebergudf.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.UnknownRuleId$;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import scala.Enumeration;
import scala.Option;
import scala.PartialFunction;
import scala.PartialFunction$;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Catalyst's trees and Scala's collections, in forms that Java can use. */
final class Trees {
  private Trees() {}

  static <T> List<T> list(Seq<T> seq) {
    return CollectionConverters.asJava(seq);
  }

  static <T> Seq<T> seq(List<? extends T> list) {
    return CollectionConverters.asScala(Collections.<T>unmodifiableList(list)).toVector();
  }

  /** Applies a function to every node of an expression, children first. */
  static Expression transformUp(Expression root, UnaryOperator<Expression> function) {
    return function.apply(root.mapChildren(child -> transformUp(child, function)));
  }

  /** As {@link #transformUp}, but only along the paths that lead to a pattern. */
  static Expression transformUp(
      Expression root, Enumeration.Value pattern, UnaryOperator<Expression> function) {
    return root.transformUpWithPruning(
        node -> node.containsPattern(pattern), UnknownRuleId$.MODULE$, total(function));
  }

  /** Visits the operators that lead to one of the patterns and are not yet analyzed. */
  static LogicalPlan resolveUp(
      LogicalPlan root, Seq<Enumeration.Value> patterns, UnaryOperator<LogicalPlan> function) {
    return root.resolveOperatorsUpWithPruning(
        node -> node.containsAnyPattern(patterns), UnknownRuleId$.MODULE$, total(function));
  }

  /** Visits the operators that are not yet analyzed, parents first. */
  static LogicalPlan resolveDown(LogicalPlan root, UnaryOperator<LogicalPlan> function) {
    return root.resolveOperatorsDown(total(function));
  }

  static boolean contains(Expression root, Class<?> kind) {
    return root.exists(kind::isInstance);
  }

  /** The number of nodes in an expression. */
  static int size(Expression root) {
    return 1 + list(root.children()).stream().mapToInt(Trees::size).sum();
  }

  /** The number of nodes in the expressions of a plan's operators. */
  static int size(LogicalPlan root) {
    return list(root.expressions()).stream().mapToInt(Trees::size).sum()
        + list(root.children()).stream().mapToInt(Trees::size).sum();
  }

  /** Whether an operator's own expressions hold a node of a kind. */
  static boolean holds(LogicalPlan operator, Class<?> kind) {
    return operator.expressions().exists(expression -> contains(expression, kind));
  }

  /** Whether an expression is a whole column of an operator, and so must keep a name. */
  static boolean isColumnOf(LogicalPlan operator, Expression expression) {
    if (operator instanceof Project project) {
      return isAmong(project.projectList(), expression);
    }
    return operator instanceof Aggregate aggregate
        && isAmong(aggregate.aggregateExpressions(), expression);
  }

  private static boolean isAmong(Seq<NamedExpression> columns, Object expression) {
    return columns.exists(column -> column == expression);
  }

  static Alias alias(Expression value, String name) {
    return alias(value, name, NamedExpression.newExprId());
  }

  static Alias alias(Expression value, String name, ExprId id) {
    return new Alias(value, name, id, seq(List.of()), Option.empty(), seq(List.of()));
  }

  static Attribute attribute(String name, DataType type) {
    return new AttributeReference(
        name, type, true, Metadata.empty(), NamedExpression.newExprId(), seq(List.of()));
  }

  /** An operator's columns, followed by more. */
  static Project withColumns(LogicalPlan child, List<? extends NamedExpression> more) {
    List<NamedExpression> columns = new ArrayList<>(list(child.output()));
    columns.addAll(more);
    return new Project(seq(columns), child);
  }

  static Project project(List<? extends NamedExpression> columns, LogicalPlan child) {
    return new Project(seq(columns), child);
  }

  static LocalRelation relation(List<Attribute> columns, List<InternalRow> rows) {
    return new LocalRelation(seq(columns), seq(rows), false, Option.empty());
  }

  /** A copy of a node with one argument of its constructor replaced, in any Spark version. */
  static <T extends TreeNode<T>> T copyWith(T node, int position, Object argument) {
    Object[] arguments = new Object[node.productArity()];
    Arrays.setAll(arguments, i -> i == position ? argument : node.productElement(i));
    return node.makeCopy(arguments);
  }

  private static <T> PartialFunction<T, T> total(UnaryOperator<T> function) {
    return PartialFunction$.MODULE$.fromFunction(function::apply);
  }
}
