package dev.icebergudf.trino.inliner.ir;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.testing.TestingSession.testSessionBuilder;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.execution.warnings.WarningCollector;
import io.trino.security.AllowAllAccessControl;
import io.trino.spi.TrinoException;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.CorrelationSupport;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.Field;
import io.trino.sql.analyzer.QueryType;
import io.trino.sql.analyzer.RelationId;
import io.trino.sql.analyzer.RelationType;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.planner.ExpressionSymbolInliner;
import io.trino.sql.planner.LogicalPlanner;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.iterative.rule.LambdaCaptureDesugaringRewriter;
import io.trino.testing.PlanTester;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns SQL into Trino's IR, and rewrites it. The columns {@code a} and {@code b} and the
 * parameters {@code x} and {@code y} are of type bigint.
 */
public final class TestingIr {
  private static final PlanTester TRINO = PlanTester.create(testSessionBuilder().build());
  private static final PlannerContext CONTEXT = TRINO.getPlannerContext();
  private static final Session SESSION =
      TRINO
          .getDefaultSession()
          .beginTransactionId(
              TRINO.getTransactionManager().beginTransaction(true),
              TRINO.getTransactionManager(),
              TRINO.getAccessControl());
  private static final List<Symbol> NAMES =
      Stream.of("x", "y", "a", "b").map(name -> new Symbol(BIGINT, name)).toList();

  static {
    CONTEXT.getMetadata().beginQuery(SESSION);
  }

  private TestingIr() {}

  public static IrContext context() {
    return new IrContext(CONTEXT, SESSION, new SymbolAllocator(NAMES));
  }

  public static Expression ir(String sql) {
    return ir(sql, NAMES);
  }

  public static Expression ir(String sql, List<Symbol> names) {
    Scope scope =
        Scope.builder()
            .withRelationType(
                RelationId.anonymous(),
                new RelationType(
                    names.stream()
                        .map(name -> Field.newUnqualified(name.name(), name.type()))
                        .toList()))
            .build();
    Analysis analysis = new Analysis(null, Map.of(), QueryType.OTHERS);
    io.trino.sql.tree.Expression tree = new SqlParser().createExpression(sql);
    ExpressionAnalyzer.analyzeExpressionWithoutSubqueries(
        SESSION,
        CONTEXT,
        new AllowAllAccessControl(),
        scope,
        analysis,
        tree,
        NOT_SUPPORTED,
        "A subquery",
        WarningCollector.NOOP,
        CorrelationSupport.DISALLOWED);
    SymbolAllocator symbols = new SymbolAllocator(names);
    return TrinoRelease.translations(
            CONTEXT,
            SESSION,
            analysis,
            Optional.empty(),
            scope,
            LogicalPlanner.buildLambdaDeclarationToSymbolMap(analysis, symbols),
            names,
            symbols)
        .rewrite(tree);
  }

  /** A body over {@code x} and {@code y}, applied to arguments. */
  public static Expression call(String body, String... arguments) {
    return call(body, false, arguments);
  }

  /** As {@link #call}, for a function that returns null on null input. */
  static Expression callStrict(String body, String... arguments) {
    return call(body, true, arguments);
  }

  private static Expression call(String body, boolean strict, String... arguments) {
    IrContext context = context();
    return new ScalarExpander(context)
        .call(
            new InlinedBody("f", NAMES.subList(0, arguments.length), ir(body), strict),
            Stream.of(arguments).map(sql -> new Casts(context).cast(ir(sql), BIGINT)).toList());
  }

  /** How often a built-in function stands in an expression. */
  public static long calls(String function, Expression expression) {
    return IrUtils.preOrder(expression)
        .filter(
            node ->
                node instanceof Call call
                    && TrinoRelease.builtInName(call.function()).equals(Optional.of(function)))
        .count();
  }

  /** The value on one row, or the name of the error. */
  public static Object evaluate(Expression expression, Long a, Long b) {
    Map<String, Expression> row =
        Map.of("a", new Constant(BIGINT, a), "b", new Constant(BIGINT, b));
    Expression closed =
        ExpressionSymbolInliner.inlineSymbols(
            symbol -> row.getOrDefault(symbol.name(), symbol.toSymbolReference()), expression);
    try {
      return TrinoRelease.evaluator(CONTEXT)
          .evaluate(
              LambdaCaptureDesugaringRewriter.rewrite(closed, new SymbolAllocator(NAMES)),
              SESSION,
              Map.of());
    } catch (TrinoException e) {
      return e.getErrorCode().getName();
    }
  }
}
