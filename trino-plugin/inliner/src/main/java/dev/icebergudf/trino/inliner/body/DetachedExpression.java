package dev.icebergudf.trino.inliner.body;

import static io.trino.spi.StandardErrorCode.EXPRESSION_NOT_CONSTANT;

import dev.icebergudf.trino.inliner.internals.Caller;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.CorrelationSupport;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.QueryType;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.LogicalPlanner;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.tree.NodeRef;
import io.trino.sql.tree.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** An expression that is analyzed apart from any query: a scalar's body, or a constant. */
public record DetachedExpression(
    Caller caller, Analysis analysis, io.trino.sql.tree.Expression tree) {
  /** Marks an analysis whose calls are left as calls, to be expanded from the outside in. */
  private static final class OwnAnalysis extends Analysis {
    OwnAnalysis(Map<NodeRef<Parameter>, io.trino.sql.tree.Expression> markers) {
      super(null, markers, QueryType.OTHERS);
    }
  }

  public static boolean owns(Analysis analysis) {
    return analysis instanceof OwnAnalysis;
  }

  /** Takes the values of the statement's markers, if the expression may hold any. */
  public static DetachedExpression analyze(
      Caller caller,
      Scope scope,
      io.trino.sql.tree.Expression tree,
      Map<NodeRef<Parameter>, io.trino.sql.tree.Expression> markers) {
    Analysis analysis = new OwnAnalysis(markers);
    ExpressionAnalyzer.analyzeExpressionWithoutSubqueries(
        caller.session(),
        caller.plannerContext(),
        caller.accessControl(),
        scope,
        analysis,
        tree,
        EXPRESSION_NOT_CONSTANT,
        "A subquery is not allowed here",
        caller.warnings(),
        CorrelationSupport.ALLOWED);
    Trees.checkScalar(analysis, tree);
    return new DetachedExpression(caller, analysis, tree);
  }

  public Type type() {
    return analysis.getType(tree);
  }

  public Set<ResolvedFunction> functions() {
    return analysis.getResolvedFunctions();
  }

  /**
   * Whether it reads no column, and of the parameters of the body that it stands in only constants.
   */
  public boolean isConstant() {
    BodyFrame frame = BodyFrame.current();
    return analysis.getColumnReferences().isEmpty()
        && (frame == null || !frame.parameters().varyIn(tree));
  }

  /** The expression in Trino's IR, with these symbols for the scope's fields. */
  public Expression translate(Scope scope, List<Symbol> fields, SymbolAllocator symbols) {
    return TrinoRelease.translations(
            caller.plannerContext(),
            caller.session(),
            analysis,
            Optional.empty(),
            scope,
            LogicalPlanner.buildLambdaDeclarationToSymbolMap(analysis, symbols),
            fields,
            symbols)
        .rewrite(tree);
  }

  /** Computes a value from one that {@linkplain #isConstant is constant}. */
  public Constant evaluate(BiFunction<IrContext, Expression, Expression> conversion) {
    BodyFrame frame = BodyFrame.current();
    if (frame != null) {
      frame.parameters().recordIn(analysis);
    }
    IrContext context =
        new IrContext(
            caller.plannerContext(), caller.querySession(), new SymbolAllocator(List.of()));
    Expression value =
        conversion.apply(context, translate(Scope.create(), List.of(), context.symbols()));
    // The optimizer goes first, since the evaluator of Trino 476 fails on a NULLIF of null.
    value = context.closeLambdas(context.fold(new ScalarExpander(context).expand(value)));
    Object result =
        TrinoRelease.evaluator(context.planner()).evaluate(value, context.session(), Map.of());
    return new Constant(value.type(), result);
  }
}
