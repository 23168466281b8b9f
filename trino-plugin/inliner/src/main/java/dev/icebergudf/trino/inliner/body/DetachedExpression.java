package dev.icebergudf.trino.inliner.body;

import static io.trino.spi.StandardErrorCode.EXPRESSION_NOT_CONSTANT;
import static io.trino.spi.StandardErrorCode.EXPRESSION_NOT_SCALAR;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static io.trino.spi.function.FunctionKind.SCALAR;
import static io.trino.sql.analyzer.ExpressionTreeUtils.extractExpressions;
import static io.trino.sql.analyzer.SemanticExceptions.semanticException;

import dev.icebergudf.trino.inliner.bridge.Caller;
import dev.icebergudf.trino.inliner.ir.Casts;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.execution.warnings.WarningCollector;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.CorrelationSupport;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.QueryType;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.iterative.rule.LambdaCaptureDesugaringRewriter;
import io.trino.sql.tree.NodeRef;
import io.trino.sql.tree.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An expression that is analyzed apart from any query: a scalar's body, or a constant. */
public final class DetachedExpression {
  /** Marks an analysis whose calls are left as calls, to be expanded from the outside in. */
  public static final class OwnAnalysis extends Analysis {
    OwnAnalysis(Map<NodeRef<Parameter>, io.trino.sql.tree.Expression> markers, QueryType type) {
      super(null, markers, type);
    }
  }

  private final Caller caller;
  private final Analysis analysis;
  private final io.trino.sql.tree.Expression tree;

  private DetachedExpression(Caller caller, Analysis analysis, io.trino.sql.tree.Expression tree) {
    this.caller = caller;
    this.analysis = analysis;
    this.tree = tree;
  }

  public static DetachedExpression analyze(
      Caller caller, Scope scope, io.trino.sql.tree.Expression tree) {
    return analyze(caller, scope, tree, new OwnAnalysis(Map.of(), QueryType.OTHERS));
  }

  /** Analyzes an expression that may hold the parameter markers of a statement. */
  public static DetachedExpression analyzeWithMarkers(
      Caller caller, Scope scope, io.trino.sql.tree.Expression tree, Analysis statement) {
    QueryType type = statement.isDescribe() ? QueryType.DESCRIBE : QueryType.OTHERS;
    return analyze(caller, scope, tree, new OwnAnalysis(statement.getParameters(), type));
  }

  private static DetachedExpression analyze(
      Caller caller, Scope scope, io.trino.sql.tree.Expression tree, Analysis analysis) {
    ExpressionAnalyzer.analyzeExpressionWithoutSubqueries(
        caller.session(),
        caller.plannerContext(),
        caller.accessControl(),
        scope,
        analysis,
        tree,
        EXPRESSION_NOT_CONSTANT,
        "A subquery is not allowed here",
        WarningCollector.NOOP,
        CorrelationSupport.ALLOWED);
    for (ResolvedFunction function : analysis.getResolvedFunctions()) {
      if (function.functionKind() != SCALAR) {
        throw semanticException(
            EXPRESSION_NOT_SCALAR,
            tree,
            "An aggregate or window function is not allowed here: %s",
            function.name().functionName());
      }
    }
    return new DetachedExpression(caller, analysis, tree);
  }

  public Type type() {
    return analysis.getType(tree);
  }

  public Set<ResolvedFunction> functions() {
    return analysis.getResolvedFunctions();
  }

  public boolean readsColumns() {
    return !analysis.getColumnReferences().isEmpty();
  }

  /** Tells DESCRIBE INPUT what each marker must be, for the whole to be of a type. */
  public void describeMarkers(Analysis statement, Type target) {
    for (Parameter marker : extractExpressions(List.of(tree), Parameter.class)) {
      statement.addType(marker, analysis.getType(marker));
      Type coercion = tree instanceof Parameter ? target : analysis.getCoercion(marker);
      if (coercion != null) {
        statement.addCoercion(marker, coercion);
      }
    }
  }

  /** The expression in Trino's IR, with these symbols for the scope's fields. */
  public Expression translate(Scope scope, List<Symbol> fields, SymbolAllocator symbols) {
    return TrinoRelease.translations(
            caller.plannerContext(), caller.session(), analysis, scope, fields, symbols)
        .rewrite(tree);
  }

  public DetachedExpression checkCoercibleTo(Type target) {
    if (!caller.canCoerce(type(), target)) {
      throw semanticException(TYPE_MISMATCH, tree, "Cannot cast type %s to %s", type(), target);
    }
    return this;
  }

  /** Computes the value, which may depend on the parameters of the body that it stands in. */
  public Constant evaluate(Type target) {
    BodyFrame frame = BodyFrame.current();
    if (frame != null) {
      frame.parameters().recordIn(analysis);
    }
    PlannerContext context = caller.plannerContext();
    SymbolAllocator symbols = new SymbolAllocator(List.of());
    Expression value = Casts.cast(context, translate(Scope.create(), List.of(), symbols), target);
    Session session = caller.querySession();
    value = new ScalarExpander(context, session, symbols).expand(value);
    value = LambdaCaptureDesugaringRewriter.rewrite(value, symbols);
    return new Constant(target, TrinoRelease.evaluate(context, session, value));
  }
}
