package dev.icebergudf.spark.shim;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.PlanWithUnresolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;
import scala.collection.immutable.Seq;

/**
 * Lets Spark before 4.2 parse {@code FROM catalog.namespace.function(...)}. Its grammar has it and
 * its tree builder refuses it, so the builder is shown the last part alone.
 */
final class QualifyingAstBuilder extends ExtendedAstBuilder {
  private QualifyingAstBuilder(ParserShim.Listener listener) {
    super(listener);
  }

  /** Gives Spark's type, so that a later release never loads this class to verify its caller. */
  static SparkSqlAstBuilder create(ParserShim.Listener listener) {
    return new QualifyingAstBuilder(listener);
  }

  @Override
  public LogicalPlan visitSingleStatement(SqlBaseParser.SingleStatementContext context) {
    listener.beforeAnalysis();
    return super.visitSingleStatement(context);
  }

  /** In a DataFrame's {@code expr} too, and in a script. */
  @Override
  public Expression visitFunctionCall(SqlBaseParser.FunctionCallContext context) {
    listener.beforeAnalysis();
    return super.visitFunctionCall(context);
  }

  /** A DataFrame's {@code call_function}. */
  @Override
  public Seq<String> visitSingleMultipartIdentifier(
      SqlBaseParser.SingleMultipartIdentifierContext context) {
    listener.beforeAnalysis();
    return super.visitSingleMultipartIdentifier(context).toList();
  }

  @Override
  public Seq<String> getFunctionMultiparts(SqlBaseParser.FunctionNameContext context) {
    Seq<String> name = super.getFunctionMultiparts(context).toList();
    return context.getParent() instanceof SqlBaseParser.FunctionTableContext ? last(name) : name;
  }

  @Override
  public LogicalPlan visitTableValuedFunction(SqlBaseParser.TableValuedFunctionContext context) {
    listener.beforeAnalysis();
    LogicalPlan plan = super.visitTableValuedFunction(context);
    if (plan instanceof PlanWithUnresolvedIdentifier identifier) {
      return new PlanWithUnresolvedIdentifier(
          identifier.identifierExpr(),
          identifier.children(),
          (name, children) -> rename(identifier.planBuilder().apply(last(name), children), name));
    }
    return rename(plan, super.getFunctionMultiparts(context.functionTable().functionName()));
  }

  private static Seq<String> last(scala.collection.Seq<String> name) {
    return Scala.seq(List.of(name.last()));
  }

  private static LogicalPlan rename(LogicalPlan plan, scala.collection.Seq<String> name) {
    return Trees.resolveUp(
        plan,
        TreePattern.UNRESOLVED_TABLE_VALUED_FUNCTION(),
        node ->
            node instanceof UnresolvedTableValuedFunction call
                ? NodeShim.withName(call, Scala.list(name))
                : node);
  }
}
