package dev.icebergudf.trino.inliner.ir;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Cast;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.ExpressionRewriter;
import io.trino.sql.ir.ExpressionTreeRewriter;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Reference;
import io.trino.sql.planner.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces scalar calls with their bodies. It works from the outside in, so a constant reaches
 * every body below it before anything is bound. Every variable gets a new symbol, so none of the
 * caller's is captured.
 */
public final class ScalarExpander extends ExpressionRewriter<ScalarExpander.Bindings> {
  /** What each variable in scope stands for, by its name. */
  record Bindings(Map<String, Expression> byName) {
    static final Bindings NONE = new Bindings(Map.of());

    Bindings with(List<Symbol> names, List<? extends Expression> values) {
      Map<String, Expression> extended = new HashMap<>(byName);
      for (int i = 0; i < names.size(); i++) {
        extended.put(names.get(i).name(), values.get(i));
      }
      return new Bindings(extended);
    }
  }

  private final IrContext context;
  private final ExpressionTreeRewriter<Bindings> rewriter = new ExpressionTreeRewriter<>(this);

  public ScalarExpander(IrContext context) {
    this.context = context;
  }

  public Expression expand(Expression expression) {
    return rewriter.rewrite(expression, Bindings.NONE);
  }

  /**
   * An equal expression that may go into a lambda. Trino 482 and 483 fail on a Let there
   * (trinodb/trino 30399).
   */
  public Expression withoutLets(Expression expression) {
    return IrUtils.preOrder(expression).anyMatch(node -> TrinoRelease.asBinding(node).isPresent())
        ? expand(expression)
        : expression;
  }

  /** The body applied to arguments that are expanded already. */
  public Expression call(InlinedBody body, List<Expression> arguments) {
    return new ArgumentBinder(context)
        .bind(
            arguments,
            values -> {
              Expression result =
                  rewriter.rewrite(
                      body.expression(), Bindings.NONE.with(body.parameters(), values));
              return body.returnsNullOnNullInput()
                  ? new NullGuard(context).apply(result, values)
                  : result;
            });
  }

  @Override
  public Expression rewriteReference(
      Reference node, Bindings scope, ExpressionTreeRewriter<Bindings> tree) {
    return scope.byName().getOrDefault(node.name(), node);
  }

  @Override
  public Expression rewriteCall(Call node, Bindings scope, ExpressionTreeRewriter<Bindings> tree) {
    if (node.function().functionId() instanceof InlinedBody body) {
      return call(body, node.arguments().stream().map(each -> tree.rewrite(each, scope)).toList());
    }
    return foldOperation(tree.defaultRewrite(node, scope));
  }

  @Override
  public Expression rewriteCast(Cast node, Bindings scope, ExpressionTreeRewriter<Bindings> tree) {
    return foldOperation(tree.defaultRewrite(node, scope));
  }

  @Override
  public Expression rewriteLambda(
      Lambda node, Bindings scope, ExpressionTreeRewriter<Bindings> tree) {
    List<Symbol> fresh = node.arguments().stream().map(context.symbols()::newSymbol).toList();
    List<Reference> references = fresh.stream().map(Symbol::toSymbolReference).toList();
    return new Lambda(fresh, tree.rewrite(node.body(), scope.with(node.arguments(), references)));
  }

  /** BETWEEN and NULLIF make a Let, which may end up in a lambda: see {@link ArgumentBinder}. */
  @Override
  protected @Nullable Expression rewriteExpression(
      Expression node, Bindings scope, ExpressionTreeRewriter<Bindings> tree) {
    return TrinoRelease.asBinding(node)
        .map(
            let ->
                new ArgumentBinder(context)
                    .bind(
                        List.of(tree.rewrite(let.value(), scope)),
                        values ->
                            tree.rewrite(let.body(), scope.with(List.of(let.variable()), values))))
        .orElse(null);
  }

  private Expression foldOperation(Expression operation) {
    return operation.children().stream().allMatch(Constant.class::isInstance)
        ? context.fold(operation)
        : operation;
  }
}
