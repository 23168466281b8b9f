package dev.icebergudf.spark.body;

import dev.icebergudf.engine.ExpansionBudget;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.spark.catalyst.CallException;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.RuleExecutor;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.internal.SQLConf;
import scala.Function0;
import scala.collection.immutable.Seq;

/**
 * Analyzes a body on its own, in the scope that a view in the function's namespace would have. The
 * result is resolved before it meets the caller's plan, so no name can cross between the two.
 */
public final class BodyAnalyzer {
  /** Settings that change how SQL text reads. A body reads the same for every caller. */
  private static final List<String> LEFT_AT_DEFAULT =
      List.of(
          "spark.sql.ansi.doubleQuotedIdentifiers",
          "spark.sql.ansi.enforceReservedKeywords",
          "spark.sql.caseSensitive",
          "spark.sql.groupByAliases",
          "spark.sql.groupByOrdinal",
          "spark.sql.orderByOrdinal",
          "spark.sql.parser.escapedStringLiterals",
          "spark.sql.parser.quotedRegexColumnNames",
          "spark.sql.timestampType");

  /** Each level of a query that uses a constant parameter takes the analyzer a few more passes. */
  private static final int MIN_PASSES = 1_000;

  private static final TreeNodeTag<Boolean> SCALAR_BODY =
      new TreeNodeTag<>("iceberg-udf scalar body");

  private BodyAnalyzer() {}

  /** The plan in which to analyze a scalar's expression. */
  static LogicalPlan scalarBody(Expression expression, BodyParameters parameters) {
    LogicalPlan plan =
        Nodes.project(List.of(Nodes.alias(expression, "result")), parameters.relation());
    plan.setTagValue(SCALAR_BODY, true);
    return plan;
  }

  public static boolean isScalarBody(LogicalPlan operator) {
    return operator.getTagValue(SCALAR_BODY).isDefined();
  }

  /**
   * Parses and analyzes a plan around an overload's body.
   *
   * @throws ResolutionException naming the overload, for whatever Spark refuses
   */
  static LogicalPlan analyze(
      Overload overload, BodyScope scope, QueryExpansion expansion, Supplier<LogicalPlan> parse) {
    Analyzer analyzer = expansion.session().sessionState().analyzer();
    CatalogTable view = NodeShim.viewIn(overload.catalog(), overload.identifier().namespace());
    Function0<LogicalPlan> analysis =
        () -> {
          LogicalPlan plan = new InSameContext(analyzer).execute(parse.get());
          analyzer.checkAnalysis(plan);
          return plan;
        };
    try {
      return SQLConf.withExistingConf(
          bodySettings(),
          () -> expansion.inside(scope, () -> AnalysisContext.withAnalysisContext(view, analysis)));
    } catch (Exception e) {
      throw blame(overload, scope.parameters(), e);
    }
  }

  /** The error for a failure in an overload's body. */
  private static RuntimeException blame(
      Overload overload, BodyParameters parameters, Exception failure) {
    Throwable cause = failure instanceof CallException ? failure.getCause() : null;
    if (failure instanceof InterruptedException) {
      return SparkErrors.raise(failure);
    }
    if (cause instanceof ExpansionBudget.Exceeded exceeded) {
      return exceeded;
    }
    if (cause instanceof ResolutionException inner
        && inner.reason() == ResolutionException.Reason.RECURSION) {
      return inner; // It already names the whole chain.
    }
    String detail =
        parameters.whyUnreachable(failure).orElseGet(() -> SparkErrors.describe(failure).strip());
    return overload.invalidBody(detail, failure);
  }

  private static SQLConf bodySettings() {
    SQLConf settings = SQLConf.get().clone();
    // Unsetting a deprecated setting logs a warning, even if it was never set.
    LEFT_AT_DEFAULT.stream().filter(settings::contains).forEach(settings::unsetConf);
    settings.setConfString(
        SQLConf.ANALYZER_MAX_ITERATIONS().key(),
        String.valueOf(Math.max(settings.analyzerMaxIterations(), MIN_PASSES)));
    return settings;
  }

  /**
   * The analyzer's rules. {@link Analyzer#execute} would drop the scope that they are to run in.
   */
  private static final class InSameContext extends RuleExecutor<LogicalPlan> {
    private final Analyzer analyzer;

    InSameContext(Analyzer analyzer) {
      this.analyzer = analyzer;
    }

    @Override
    public Seq<RuleExecutor<LogicalPlan>.Batch> batches() {
      return analyzer.batches().toList();
    }
  }
}
