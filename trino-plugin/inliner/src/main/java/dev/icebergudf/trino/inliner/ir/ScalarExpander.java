package dev.icebergudf.trino.inliner.ir;

import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Cast;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.ExpressionRewriter;
import io.trino.sql.ir.ExpressionTreeRewriter;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Let;
import io.trino.sql.ir.Reference;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.planner.iterative.rule.LambdaCaptureDesugaringRewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Replaces scalar calls with their bodies. It works from the outside in, so a constant reaches
 * every body below it before anything is bound. Every variable gets a new symbol, so none of the
 * caller's is captured.
 */
public final class ScalarExpander extends ExpressionRewriter<Map<String, Expression>> {
  private final PlannerContext context;
  private final Session session;
  private final SymbolAllocator symbols;
  private final ExpressionTreeRewriter<Map<String, Expression>> rewriter;

  public ScalarExpander(PlannerContext context, Session session, SymbolAllocator symbols) {
    this.context = context;
    this.session = session;
    this.symbols = symbols;
    this.rewriter = new ExpressionTreeRewriter<>(this);
  }

  public Expression expand(Expression expression) {
    return rewriter.rewrite(expression, Map.of());
  }

  /** The body applied to arguments that are expanded already. */
  public Expression call(InlinedBody body, List<Expression> arguments) {
    return bind(
        arguments,
        values -> {
          Expression result =
              rewriter.rewrite(body.expression(), with(Map.of(), body.parameters(), values));
          return body.returnsNullOnNullInput()
              ? new NullGuard(context).apply(result, values)
              : result;
        });
  }

  @Override
  public Expression rewriteReference(
      Reference node,
      Map<String, Expression> scope,
      ExpressionTreeRewriter<Map<String, Expression>> tree) {
    return scope.getOrDefault(node.name(), node);
  }

  @Override
  public Expression rewriteCall(
      Call node,
      Map<String, Expression> scope,
      ExpressionTreeRewriter<Map<String, Expression>> tree) {
    if (node.function().functionId() instanceof InlinedBody body) {
      return call(body, node.arguments().stream().map(each -> tree.rewrite(each, scope)).toList());
    }
    return foldOperation(tree.defaultRewrite(node, scope));
  }

  @Override
  public Expression rewriteCast(
      Cast node,
      Map<String, Expression> scope,
      ExpressionTreeRewriter<Map<String, Expression>> tree) {
    return foldOperation(tree.defaultRewrite(node, scope));
  }

  @Override
  public Expression rewriteLambda(
      Lambda node,
      Map<String, Expression> scope,
      ExpressionTreeRewriter<Map<String, Expression>> tree) {
    List<Symbol> fresh = node.arguments().stream().map(symbols::newSymbol).toList();
    List<Reference> references = fresh.stream().map(Symbol::toSymbolReference).toList();
    return new Lambda(fresh, tree.rewrite(node.body(), with(scope, node.arguments(), references)));
  }

  /** BETWEEN and NULLIF make a Let, which may end up in a lambda: see {@link ArgumentBinder}. */
  @Override
  public Expression rewriteLet(
      Let node,
      Map<String, Expression> scope,
      ExpressionTreeRewriter<Map<String, Expression>> tree) {
    return bind(
        List.of(tree.rewrite(node.value(), scope)),
        values -> tree.rewrite(node.body(), with(scope, List.of(node.name()), values)));
  }

  /** Builds a body over constants, columns and stand-ins for the other arguments; binds those. */
  private Expression bind(List<Expression> arguments, Function<List<Expression>, Expression> body) {
    Map<Symbol, Expression> pending = new LinkedHashMap<>();
    List<Expression> values = new ArrayList<>();
    for (Expression argument : arguments) {
      Expression value = fold(argument);
      if (!(value instanceof Constant || value instanceof Reference)) {
        Symbol standIn = symbols.newSymbol("argument", value.type());
        pending.put(standIn, value);
        value = standIn.toSymbolReference();
      }
      values.add(value);
    }
    Expression result = body.apply(values);
    ArgumentBinder binder = new ArgumentBinder(context, symbols);
    for (Map.Entry<Symbol, Expression> entry : pending.entrySet()) {
      result = binder.bind(entry.getKey(), entry.getValue(), result);
    }
    return result;
  }

  private Expression foldOperation(Expression operation) {
    return operation.children().stream().allMatch(Constant.class::isInstance)
        ? fold(operation)
        : operation;
  }

  /** The constant that an expression comes to. One that varies or fails is left as it is. */
  private Expression fold(Expression expression) {
    if (expression instanceof Constant
        || !SymbolsExtractor.extractUnique(expression).isEmpty()
        || !isDeterministic(expression)) {
      return expression;
    }
    Expression closed = LambdaCaptureDesugaringRewriter.rewrite(expression, symbols);
    return TrinoRelease.optimize(context, session, symbols, closed) instanceof Constant constant
        ? constant
        : expression;
  }

  private static Map<String, Expression> with(
      Map<String, Expression> scope, List<Symbol> names, List<? extends Expression> values) {
    Map<String, Expression> extended = new HashMap<>(scope);
    for (int i = 0; i < names.size(); i++) {
      extended.put(names.get(i).name(), values.get(i));
    }
    return extended;
  }
}
