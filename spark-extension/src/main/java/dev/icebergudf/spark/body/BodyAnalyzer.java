package dev.icebergudf.spark.body;

import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.resolve.ResolutionException.Reason;
import dev.icebergudf.spark.catalyst.CallException;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.RuleExecutor;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.internal.SQLConf;
import scala.Function0;
import scala.collection.immutable.Seq;

/**
 * Analyzes a body on its own, in the scope that a view in the function's namespace would have. The
 * result is resolved before it meets the caller's plan, so no name can cross between the two.
 */
public final class BodyAnalyzer {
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
      ResolvedCall call,
      BodyScope scope,
      QueryExpansion expansion,
      Function<BodyParser, LogicalPlan> parse) {
    Overload overload = call.overload();
    SQLConf settings = BodySettings.of(call, expansion.settings());
    Analyzer analyzer = expansion.session().sessionState().analyzer();
    CatalogTable view = NodeShim.viewIn(overload.catalog(), overload.identifier().namespace());
    Function0<LogicalPlan> analysis =
        () -> {
          LogicalPlan parsed = parse.apply(new BodyParser(overload, expansion));
          LogicalPlan plan = new InSameContext(analyzer).execute(parsed);
          analyzer.checkAnalysis(plan);
          return RuntimeSettings.shield(
              Constants.foldLimits(plan), expansion.changedRuntimeSettings());
        };
    LogicalPlan analyzed;
    try {
      analyzed =
          SQLConf.withExistingConf(
              settings,
              () ->
                  expansion.inside(
                      scope, () -> AnalysisContext.withAnalysisContext(view, analysis)));
    } catch (Exception e) {
      throw blame(overload, scope.parameters(), e);
    }
    scope.parameters().checkNoneHidden(analyzed);
    BodyIsolation.checkIndependent(analyzed, overload);
    return analyzed;
  }

  /** The error for a failure in an overload's body. */
  private static RuntimeException blame(
      Overload overload, BodyParameters parameters, Exception failure) {
    Throwable cause = failure instanceof CallException ? failure.getCause() : null;
    if (failure instanceof InterruptedException) {
      return SparkErrors.raise(failure);
    }
    if (cause instanceof ResolutionException inner
        && (inner.reason() == Reason.RECURSION || inner.reason() == Reason.TOO_LARGE)) {
      return inner; // It already speaks of the whole chain.
    }
    String detail =
        parameters
            .whyUnreachable(failure)
            .or(() -> missingFunction(overload, failure))
            .orElseGet(() -> SparkErrors.describe(failure).strip());
    ResolutionException refusal = overload.invalidBody(detail, failure);
    if (failure instanceof CallException inner && cause instanceof FunctionCatalogException) {
      // A secure function hides the cause, yet a client must tell an outage from a bad body.
      String message = String.valueOf(refusal.getMessage());
      Throwable shown = overload.isSecure() ? new FunctionCatalogException(message) : cause;
      return SparkErrors.raise(
          new CallException(message, inner.getSqlState(), CurrentOrigin.get(), shown));
    }
    return refusal;
  }

  /** Spark's own error would list the caller's search path, which a body never uses. */
  private static Optional<String> missingFunction(Overload overload, Exception failure) {
    if (failure instanceof AnalysisException error
        && error.errorClass().contains("UNRESOLVED_ROUTINE")) {
      List<String> namespace = overload.identifier().namespace();
      return Optional.of(
          "[UNRESOLVED_ROUTINE] its body calls %s, which does not exist; a short name there means a built-in function, or one in %s.%s"
              .formatted(
                  error.getMessageParameters().get("routineName"),
                  overload.catalog(),
                  String.join(".", namespace)));
    }
    return Optional.empty();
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
