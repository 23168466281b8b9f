package dev.icebergudf.trino.inliner.ir;

import static io.trino.metadata.OperatorNameUtil.isOperatorName;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.sql.ir.IrExpressions.mayFail;
import static io.trino.sql.ir.Logical.Operator.AND;
import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;
import static io.trino.sql.planner.ExpressionSymbolInliner.inlineSymbols;
import static java.util.stream.Collectors.partitioningBy;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Array;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Case;
import io.trino.sql.ir.Cast;
import io.trino.sql.ir.Coalesce;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.In;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Logical;
import io.trino.sql.ir.Match;
import io.trino.sql.ir.Reference;
import io.trino.sql.planner.BuiltinFunctionCallBuilder;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives an argument to a body so that it is evaluated once. The argument is written in place where
 * no one could tell the difference, since the optimizer then sees through it. Otherwise it is bound
 * to the variable of a lambda.
 *
 * <p>The IR's {@code Let} would bind as well, but Trino 483 takes its variable for a column when it
 * finds what a lambda captures, and when it copies a plan for a recursive query.
 */
final class ArgumentBinder {
  /** The most nodes that the copies of one argument may have together. */
  private static final int MAX_COPIED_NODES = 64;

  /** Trino can turn a filter on one of these into a filter on its column. */
  private static final Set<String> UNWRAPPED_FUNCTIONS = Set.of("date", "date_trunc", "year");

  private final PlannerContext context;
  private final SymbolAllocator symbols;

  ArgumentBinder(PlannerContext context, SymbolAllocator symbols) {
    this.context = context;
    this.symbols = symbols;
  }

  Expression bind(Symbol variable, Expression value, Expression body) {
    Reference use = variable.toSymbolReference();
    if (canSubstitute(use, value, body)) {
      return inlineSymbols(each -> each.equals(variable) ? value : each.toSymbolReference(), body);
    }
    if (body instanceof Logical logical && logical.operator() == AND) {
      // The terms that do not need the variable stay in the optimizer's sight.
      Map<Boolean, List<Expression>> terms =
          IrUtils.extractConjuncts(body).stream()
              .collect(partitioningBy(term -> count(use, term) > 0));
      List<Expression> conjuncts = new ArrayList<>(terms.getOrDefault(false, List.of()));
      conjuncts.add(apply(variable, value, IrUtils.and(terms.getOrDefault(true, List.of()))));
      return IrUtils.and(conjuncts);
    }
    return apply(variable, value, body);
  }

  private boolean canSubstitute(Reference use, Expression value, Expression body) {
    long uses = count(use, body);
    boolean always = isAlwaysEvaluated(use, body);
    if (uses == 1 && always) {
      return true;
    }
    if (!always && mayFail(context, value)) {
      return false; // A branch or a TRY in the body would swallow the failure.
    }
    return uses == 0
        || (isCheap(value)
            && isDeterministic(value)
            && uses * IrUtils.preOrder(value).count() <= MAX_COPIED_NODES);
  }

  /** {@code reduce(ARRAY[], value, (s, e) -> s, variable -> body)}, which allocates no array. */
  private Expression apply(Symbol variable, Expression value, Expression body) {
    Symbol state = symbols.newSymbol("state", value.type());
    Symbol element = symbols.newSymbol("element", BOOLEAN);
    List<Expression> arguments =
        List.of(
            new Array(BOOLEAN, List.of()),
            value,
            new Lambda(List.of(state, element), state.toSymbolReference()),
            new Lambda(List.of(variable), body));
    return BuiltinFunctionCallBuilder.resolve(context.getMetadata())
        .setName("reduce")
        .setArguments(arguments.stream().map(Expression::type).toList(), arguments)
        .build();
  }

  private static long count(Reference use, Expression expression) {
    return IrUtils.preOrder(expression).filter(use::equals).count();
  }

  /** SQL gives the terms of AND and OR no order, so any of them counts as evaluated. */
  private static boolean isAlwaysEvaluated(Reference use, Expression expression) {
    if (expression instanceof Lambda) {
      return false;
    }
    if (expression instanceof In in) {
      return isAlwaysEvaluated(use, in.value());
    }
    if (expression instanceof Case
        || expression instanceof Match
        || expression instanceof Coalesce) {
      return isAlwaysEvaluated(use, expression.children().getFirst());
    }
    return use.equals(expression)
        || expression.children().stream().anyMatch(child -> isAlwaysEvaluated(use, child));
  }

  private static boolean isCheap(Expression expression) {
    if (expression instanceof Reference || expression instanceof Constant) {
      return true;
    }
    return (expression instanceof Cast
            || expression instanceof FieldReference
            || (expression instanceof Call call && isCheapFunction(call)))
        && expression.children().stream().allMatch(ArgumentBinder::isCheap);
  }

  private static boolean isCheapFunction(Call call) {
    return TrinoRelease.builtInName(call.function())
        .filter(name -> isOperatorName(name) || UNWRAPPED_FUNCTIONS.contains(name))
        .isPresent();
  }
}
