package dev.icebergudf.spark.catalyst;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.LateralSubquery;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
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

  public static Literal literal(int value) {
    return new Literal(value, DataTypes.IntegerType);
  }

  public static Literal literal(String text) {
    return Literal.create(text, DataTypes.StringType);
  }

  public static NamedLambdaVariable lambdaVariable(String name, DataType type) {
    return new NamedLambdaVariable(
        name, type, true, NamedExpression.newExprId(), new AtomicReference<>());
  }

  /** A struct whose fields are named by their positions. */
  public static Expression struct(List<? extends Expression> values) {
    List<Expression> namesAndValues = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      namesAndValues.add(literal("_" + i));
      namesAndValues.add(values.get(i));
    }
    return new CreateNamedStruct(Scala.seq(namesAndValues));
  }

  public static LogicalPlan generate(
      Generator generator, Option<String> qualifier, List<Attribute> columns, LogicalPlan input) {
    return new Generate(generator, Scala.emptySeq(), false, qualifier, Scala.seq(columns), input);
  }

  /** An operator over inputs that have more columns than its own, which it does not pass on. */
  public static LogicalPlan withWiderInputs(LogicalPlan operator, List<LogicalPlan> inputs) {
    LogicalPlan wider = operator.withNewChildren(Scala.seq(inputs));
    return wider.output().size() == operator.output().size()
        ? wider
        : project(Scala.list(operator.output()), wider);
  }

  /** A plan's columns under the names and the IDs of as many others. */
  public static Project renamed(
      List<Attribute> values, List<Attribute> columns, LogicalPlan input) {
    return project(
        Streams.zip(
                values.stream(),
                columns.stream(),
                (value, column) -> alias(value, column.name(), column.exprId()))
            .toList(),
        input);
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
