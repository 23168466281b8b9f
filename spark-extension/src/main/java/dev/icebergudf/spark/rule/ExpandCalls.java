package dev.icebergudf.spark.rule;

import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.spark.body.BodyParameters;
import dev.icebergudf.spark.body.BodyScope;
import dev.icebergudf.spark.body.Constants;
import dev.icebergudf.spark.body.ExpansionRegistry;
import dev.icebergudf.spark.body.QueryExpansion;
import dev.icebergudf.spark.body.ResolvedCall;
import dev.icebergudf.spark.body.ScalarExpander;
import dev.icebergudf.spark.body.TableExpander;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.catalyst.Trees;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/** Gives each {@link UnresolvedCall} its analyzed body, once its arguments' types are known. */
final class ExpandCalls extends Rule<LogicalPlan> {
  private final SparkSession session;
  private final ExpansionRegistry expansions;
  private final MarkCalls marker;

  ExpandCalls(SparkSession session, ExpansionRegistry expansions) {
    this.session = session;
    this.expansions = expansions;
    this.marker = new MarkCalls(session, expansions);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    MarkCalls.ensureInstalled(session, expansions); // For DataFrames, which never meet the parser.
    Optional<BodyParameters> parameters = expansions.currentBody().map(BodyScope::parameters);
    parameters.ifPresent(each -> each.noteReferences(plan));
    // Iceberg's views and IDENTIFIER() bring in calls that were not there to be marked before.
    LogicalPlan marked = marker.mark(TableKeyword.settleJoins(plan));
    LogicalPlan expanded = Trees.resolveUp(marked, TreePattern.UNRESOLVED_FUNCTION(), this::expand);
    if (parameters.isEmpty()) {
      return expanded;
    }
    LogicalPlan filled =
        parameters.get().resolve(Trees.resolveDown(expanded, Constants::foldLimit));
    return Trees.resolveDown(filled, InlineTables::defer);
  }

  private LogicalPlan expand(LogicalPlan original) {
    LogicalPlan operator =
        Trees.transformExpressionsUp(
            original, TreePattern.UNRESOLVED_FUNCTION(), this::expandIfScalarCall);
    if (operator instanceof Filter filter
        && filter.condition() instanceof UnresolvedCall call
        && isReady(call, FunctionType.UDTF)) {
      return SparkErrors.at(call.origin(), () -> expandTable(call));
    }
    return InlineTables.defer(operator);
  }

  private LogicalPlan expandTable(UnresolvedCall written) {
    QueryExpansion expansion = expansions.current(session);
    ResolvedCall call = written.bind(expansion);
    LogicalPlan rows = TableExpander.expand(call, expansion);
    return CallTags.tag(rows, call.overload(), call.arguments());
  }

  private Expression expandIfScalarCall(Expression node) {
    return node instanceof UnresolvedCall call && isReady(call, FunctionType.UDF)
        ? SparkErrors.at(call.origin(), () -> expandScalar(call))
        : node;
  }

  private Expression expandScalar(UnresolvedCall call) {
    QueryExpansion expansion = expansions.current(session);
    return ScalarExpander.expand(call.bind(expansion), expansion);
  }

  private static boolean isReady(UnresolvedCall call, FunctionType type) {
    return call.type() == type && call.childrenResolved();
  }
}
