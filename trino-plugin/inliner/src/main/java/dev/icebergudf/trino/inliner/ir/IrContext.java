package dev.icebergudf.trino.inliner.ir;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.spi.StandardErrorCode;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrExpressions;
import io.trino.sql.ir.Reference;
import io.trino.sql.planner.BuiltinFunctionCallBuilder;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.planner.iterative.rule.LambdaCaptureDesugaringRewriter;
import java.util.List;

/** What every rewrite of the IR needs: Trino's functions, the query's session, and new symbols. */
public record IrContext(PlannerContext planner, Session session, SymbolAllocator symbols) {
  /** A call of a built-in function. */
  public Expression call(String name, Expression... arguments) {
    List<Expression> values = List.of(arguments);
    return BuiltinFunctionCallBuilder.resolve(planner.getMetadata())
        .setName(name)
        .setArguments(values.stream().map(Expression::type).toList(), values)
        .build();
  }

  /** A call that fails with an error that TRY catches. */
  public Expression fail(StandardErrorCode code, String message, Type type) {
    return fail(
        new Constant(INTEGER, (long) code.toErrorCode().getCode()),
        new Constant(VARCHAR, utf8Slice(message)),
        type);
  }

  Expression fail(Expression code, Expression message, Type type) {
    return TrinoRelease.cast(planner, call("fail", code, message), type);
  }

  public boolean mayFail(Expression expression) {
    return IrExpressions.mayFail(planner, SessionZone.stripAll(session, expression));
  }

  /** Makes lambdas take what they capture as arguments, as Trino does before it runs them. */
  public Expression closeLambdas(Expression expression) {
    return LambdaCaptureDesugaringRewriter.rewrite(expression, symbols);
  }

  /** The expression as Trino would run it: with closed lambdas, and with its constants folded. */
  public Expression optimize(Expression expression) {
    return TrinoRelease.optimize(planner, session, symbols, closeLambdas(expression));
  }

  /** The constant that an expression comes to. One that varies or fails is left as it is. */
  public Expression fold(Expression expression) {
    if (expression instanceof Constant
        || expression instanceof Reference
        || !SymbolsExtractor.extractUnique(expression).isEmpty()
        || !isDeterministic(expression)) {
      return expression;
    }
    return optimize(expression) instanceof Constant constant ? constant : expression;
  }

  /** The number of nodes in an expression, other than constants. */
  public static long size(Expression expression) {
    long size = expression instanceof Constant ? 0 : 1;
    for (Expression child : expression.children()) {
      size += size(child);
    }
    return size;
  }
}
