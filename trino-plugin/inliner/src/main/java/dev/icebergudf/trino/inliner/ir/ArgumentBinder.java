package dev.icebergudf.trino.inliner.ir;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;
import static io.trino.sql.planner.ExpressionSymbolInliner.inlineSymbols;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.spi.block.Block;
import io.trino.sql.ir.Array;
import io.trino.sql.ir.Bind;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Reference;
import io.trino.sql.ir.Row;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Gives arguments to a body. A deterministic argument is written in place, as its caller would have
 * written it, unless it is so costly that sharing its value pays. It is then bound no earlier than
 * where the body is sure to need it. A volatile argument is bound wherever it could be read twice.
 *
 * <p>With the body {@code x * x}:
 *
 * <pre>
 * f(a + 1)       =&gt;    (a + 1) * (a + 1)
 * f(random())    =&gt;    reduce(ARRAY[], random(), (s, e) -&gt; s, x -&gt; x * x)
 * </pre>
 */
public final class ArgumentBinder {
  /** The most nodes that the copies of one argument may add. Past that it is bound. */
  public static final int MAX_COPIED_NODES = 1_000;

  /** Lambdas in lambdas capture more at each level, so only so many arguments get one each. */
  private static final int MAX_LAMBDAS = 8;

  private final IrContext context;
  private int lambdas;

  public ArgumentBinder(IrContext context) {
    this.context = context;
  }

  /** Builds a body over constants, columns and stand-ins for the other arguments; binds those. */
  public Expression bind(List<Expression> arguments, Function<List<Expression>, Expression> body) {
    Map<Symbol, Expression> pending = new LinkedHashMap<>();
    List<Expression> values = new ArrayList<>();
    for (Expression argument : arguments) {
      Expression value = context.fold(argument);
      if (!(value instanceof Constant || value instanceof Reference)) {
        Symbol standIn = context.symbols().newSymbol("argument", value.type());
        pending.put(standIn, value);
        value = standIn.toSymbolReference();
      }
      values.add(value);
    }
    Expression result = body.apply(values);

    Map<Symbol, Expression> inPlace = new HashMap<>();
    Map<Symbol, Expression> mustBind = new LinkedHashMap<>();
    for (Map.Entry<Symbol, Expression> argument : pending.entrySet()) {
      VariableUses uses = new VariableUses(argument.getKey().toSymbolReference());
      Expression value = argument.getValue();
      if (!canCopy(uses, value, result)) {
        mustBind.put(argument.getKey(), value);
      } else {
        inPlace.put(argument.getKey(), value);
        result =
            Costs.mayPrune(value) || !isDeterministic(value) ? result : share(uses, value, result);
      }
    }
    result = substitute(inPlace, result);
    return mustBind.isEmpty() ? result : bindAll(mustBind, result);
  }

  private static boolean canCopy(VariableUses uses, Expression value, Expression body) {
    long copies = uses.count(body) - 1;
    return isDeterministic(value)
        ? copies <= 0 || copies * IrContext.size(value) <= MAX_COPIED_NODES || Costs.mayPrune(value)
        : copies <= 0 && !uses.anyInLambda(body);
  }

  /** Binds the value at each outermost part of the body that always reads it, if that pays. */
  private Expression share(VariableUses uses, Expression value, Expression body) {
    if (lambdas == MAX_LAMBDAS || !pays(uses, value, body) || body instanceof Lambda) {
      return body;
    }
    Expression grouped = Operands.group(context, body, uses::any);
    if (Operands.isInOne(grouped, uses::any) || !uses.always(body, context.mayFail(value))) {
      return Operands.rewrite(grouped, part -> share(uses, value, part));
    }
    Symbol variable = context.symbols().newSymbol("argument", value.type());
    lambdas++;
    return apply(
        variable,
        value,
        substitute(Map.of(Symbol.from(uses.variable()), variable.toSymbolReference()), body));
  }

  private static boolean pays(VariableUses uses, Expression value, Expression body) {
    double saved = (uses.expected(body) - 1) * Costs.of(value);
    return saved > Costs.BINDING
        && saved > Costs.BINDING + 2 * SymbolsExtractor.extractUnique(body).size();
  }

  /** Binds values around the smallest part of the body that has all their uses. */
  private Expression bindAll(Map<Symbol, Expression> values, Expression body) {
    Predicate<Expression> uses =
        part -> !Collections.disjoint(SymbolsExtractor.extractUnique(part), values.keySet());
    Expression grouped = Operands.group(context, body, uses);
    if (Operands.isInOne(grouped, uses)) {
      return Operands.rewrite(grouped, part -> uses.test(part) ? bindAll(values, part) : part);
    }
    if (values.size() == 1) {
      Map.Entry<Symbol, Expression> only = values.entrySet().iterator().next();
      return apply(only.getKey(), only.getValue(), body);
    }
    Row packed = new Row(List.copyOf(values.values()));
    Symbol row = context.symbols().newSymbol("arguments", packed.type());
    Map<Symbol, Expression> fields = new HashMap<>();
    values
        .keySet()
        .forEach(
            variable ->
                fields.put(variable, new FieldReference(row.toSymbolReference(), fields.size())));
    return apply(row, packed, substitute(fields, body));
  }

  /**
   * {@code reduce(ARRAY[], value, (s, e) -> s, variable -> body)}, which allocates no array. The
   * IR's {@code Let} would be faster, but older releases lack it, and Trino 483 takes its variable
   * for a column when it finds what a lambda captures and when it copies a plan. So this becomes a
   * Let only after the optimizer.
   */
  Expression apply(Symbol variable, Expression value, Expression body) {
    Symbol state = context.symbols().newSymbol("state", value.type());
    Symbol element = context.symbols().newSymbol("element", BOOLEAN);
    return context.call(
        "reduce",
        new Array(BOOLEAN, List.of()),
        value,
        new Lambda(List.of(state, element), state.toSymbolReference()),
        new Lambda(List.of(variable), body));
  }

  /**
   * What {@link #apply} makes, once its lambda is closed.
   *
   * @param values the bound value, and then what the lambda captures
   */
  public record Binding(Map<Reference, Expression> values, Expression body) {}

  /** Recognizes what {@link #apply} has made, in an optimized expression. */
  public static Optional<Binding> asBinding(Expression node) {
    if (!(node instanceof Call call
        && call.arguments().size() == 4
        && TrinoRelease.builtInName(call.function()).equals(Optional.of("reduce"))
        && isEmptyArray(call.arguments().getFirst())
        && call.arguments().get(2) instanceof Lambda)) {
      return Optional.empty();
    }
    Expression function = call.arguments().getLast();
    Lambda lambda = function instanceof Bind bind ? bind.function() : (Lambda) function;
    List<Expression> captured = function instanceof Bind bind ? bind.values() : List.of();
    Map<Reference, Expression> values = new LinkedHashMap<>();
    values.put(lambda.arguments().getLast().toSymbolReference(), call.arguments().get(1));
    for (int i = 0; i < captured.size(); i++) {
      values.put(lambda.arguments().get(i).toSymbolReference(), captured.get(i));
    }
    return Optional.of(new Binding(values, lambda.body()));
  }

  private static boolean isEmptyArray(Expression node) {
    return node instanceof Constant constant
        ? constant.value() instanceof Block elements && elements.getPositionCount() == 0
        : node instanceof Array array && array.elements().isEmpty();
  }

  private static Expression substitute(Map<Symbol, Expression> values, Expression body) {
    return values.isEmpty()
        ? body
        : inlineSymbols(symbol -> values.getOrDefault(symbol, symbol.toSymbolReference()), body);
  }
}
