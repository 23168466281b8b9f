package dev.icebergudf.spark;

import com.google.common.collect.Streams;
import dev.icebergudf.metadata.FunctionType;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedInlineTable;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/** Gives each {@link UnresolvedCall} its analyzed body, once its arguments' types are known. */
final class ExpandCalls extends Rule<LogicalPlan> {
  private static final Seq<Enumeration.Value> CALLS =
      Trees.seq(List.of(TreePattern.UNRESOLVED_FUNCTION()));

  private final SparkSession session;
  private final Queries queries;
  private final MarkCalls marker;

  ExpandCalls(SparkSession session, Queries queries) {
    this.session = session;
    this.queries = queries;
    this.marker = new MarkCalls(session, queries);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    MarkCalls.ensureInstalled(session, queries); // For DataFrames, which never meet the parser.
    // Iceberg's views and IDENTIFIER() bring in calls that were not there to be marked before.
    LogicalPlan expanded = Trees.resolveUp(marker.mark(plan), CALLS, this::expand);
    return queries.currentBody().map(body -> body.parameters().resolve(expanded)).orElse(expanded);
  }

  private LogicalPlan expand(LogicalPlan original) {
    LogicalPlan operator = original.mapExpressions(this::expandScalars);
    if (operator instanceof Filter filter
        && filter.condition() instanceof UnresolvedCall call
        && isReady(call, FunctionType.UDTF)) {
      return Errors.at(
          call.origin(), () -> TableCalls.expand(call.bind(), queries.current(session)));
    }
    if (operator instanceof UnresolvedInlineTable values
        && values.expressions().exists(ExpandCalls::isRunTimeCall)) {
      return asUnion(values);
    }
    return operator;
  }

  private Expression expandScalars(Expression expression) {
    return Trees.transformUp(
        expression,
        TreePattern.UNRESOLVED_FUNCTION(),
        node ->
            node instanceof UnresolvedCall call && isReady(call, FunctionType.UDF)
                ? Errors.at(
                    call.origin(), () -> ScalarCalls.expand(call.bind(), queries.current(session)))
                : node);
  }

  private static boolean isReady(UnresolvedCall call, FunctionType type) {
    return call.type() == type && call.childrenResolved();
  }

  private static boolean isRunTimeCall(Expression value) {
    return value.exists(
        node -> (node instanceof ScalarCall || node instanceof QueryCall) && !node.foldable());
  }

  /** Spark evaluates VALUES while it plans, and refuses whatever it cannot evaluate then. */
  private static LogicalPlan asUnion(UnresolvedInlineTable values) {
    List<String> names = Trees.list(values.names());
    List<LogicalPlan> rows = new ArrayList<>();
    for (Seq<Expression> row : Trees.list(values.rows())) {
      if (row.size() != names.size()) {
        return values; // For Spark to refuse.
      }
      List<Alias> columns =
          Streams.zip(Trees.list(row).stream(), names.stream(), Trees::alias).toList();
      rows.add(Trees.project(columns, new OneRowRelation()));
    }
    return rows.size() == 1 ? rows.get(0) : new Union(Trees.seq(rows), false, false);
  }
}
