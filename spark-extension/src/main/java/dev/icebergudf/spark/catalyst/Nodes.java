package dev.icebergudf.spark.catalyst;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LateralSubquery;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import scala.Option;

/** Makes those of Catalyst's nodes that are made in the same way in every release. */
public final class Nodes {
  private Nodes() {}

  public static Alias alias(Expression value, String name) {
    return alias(value, name, NamedExpression.newExprId());
  }

  public static Alias alias(Expression value, String name, ExprId id) {
    return new Alias(value, name, id, Scala.emptySeq(), Option.empty(), Scala.emptySeq());
  }

  public static Attribute attribute(String name, DataType type) {
    return new AttributeReference(
        name, type, true, Metadata.empty(), NamedExpression.newExprId(), Scala.emptySeq());
  }

  /** An operator's columns, followed by more. */
  public static Project withColumns(LogicalPlan child, List<? extends NamedExpression> more) {
    List<NamedExpression> columns = new ArrayList<>(Scala.list(child.output()));
    columns.addAll(more);
    return new Project(Scala.seq(columns), child);
  }

  public static Project project(List<? extends NamedExpression> columns, LogicalPlan child) {
    return new Project(Scala.seq(columns), child);
  }

  public static LateralJoin lateralJoin(
      LogicalPlan left, LogicalPlan right, JoinType type, Option<Expression> condition) {
    LateralSubquery subquery =
        new LateralSubquery(
            right, Scala.emptySeq(), NamedExpression.newExprId(), Scala.emptySeq(), Option.empty());
    return new LateralJoin(left, subquery, type, condition);
  }
}
