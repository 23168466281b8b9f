package dev.icebergudf.spark;

import java.util.List;
import org.apache.spark.sql.catalyst.analysis.PlanWithUnresolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/**
 * Lets Spark 4.0 and 4.1 parse {@code FROM catalog.namespace.function(...)}. Their grammar has it
 * and their tree builder refuses it, so the builder is shown the last part alone.
 */
final class QualifiedTableFunctions extends SparkSqlAstBuilder {
  private static final Seq<Enumeration.Value> TABLE_FUNCTIONS =
      Trees.seq(List.of(TreePattern.UNRESOLVED_TABLE_VALUED_FUNCTION()));

  private final Runnable beforeAnalysis;

  private QualifiedTableFunctions(Runnable beforeAnalysis) {
    this.beforeAnalysis = beforeAnalysis;
  }

  /** The action is run for each text that may hold a call, before Spark analyzes it. */
  static SparkSqlAstBuilder newAstBuilder(Runnable beforeAnalysis) {
    return new QualifiedTableFunctions(beforeAnalysis);
  }

  @Override
  public LogicalPlan visitCompoundOrSingleStatement(
      SqlBaseParser.CompoundOrSingleStatementContext context) {
    beforeAnalysis.run();
    return super.visitCompoundOrSingleStatement(context);
  }

  /** A DataFrame's {@code expr}. */
  @Override
  public Expression visitSingleExpression(SqlBaseParser.SingleExpressionContext context) {
    beforeAnalysis.run();
    return super.visitSingleExpression(context);
  }

  /** A DataFrame's {@code call_function}. */
  @Override
  public Seq<String> visitSingleMultipartIdentifier(
      SqlBaseParser.SingleMultipartIdentifierContext context) {
    beforeAnalysis.run();
    return super.visitSingleMultipartIdentifier(context);
  }

  @Override
  public Seq<String> getFunctionMultiparts(SqlBaseParser.FunctionNameContext context) {
    Seq<String> name = super.getFunctionMultiparts(context);
    return context.getParent() instanceof SqlBaseParser.FunctionTableContext ? last(name) : name;
  }

  @Override
  public LogicalPlan visitTableValuedFunction(SqlBaseParser.TableValuedFunctionContext context) {
    LogicalPlan plan = super.visitTableValuedFunction(context);
    if (plan instanceof PlanWithUnresolvedIdentifier identifier) {
      return new PlanWithUnresolvedIdentifier(
          identifier.identifierExpr(),
          identifier.children(),
          (name, children) -> rename(identifier.planBuilder().apply(last(name), children), name));
    }
    return rename(plan, super.getFunctionMultiparts(context.functionTable().functionName()));
  }

  private static Seq<String> last(Seq<String> name) {
    return Trees.seq(List.of(name.last()));
  }

  private static LogicalPlan rename(LogicalPlan plan, Seq<String> name) {
    return Trees.resolveUp(
        plan,
        TABLE_FUNCTIONS,
        node ->
            node instanceof UnresolvedTableValuedFunction ? Trees.copyWith(node, 0, name) : node);
  }
}
