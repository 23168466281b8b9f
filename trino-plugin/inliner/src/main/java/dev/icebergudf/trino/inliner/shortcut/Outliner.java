package dev.icebergudf.trino.inliner.shortcut;

import static io.trino.sql.planner.ExpressionSymbolInliner.inlineSymbols;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.icebergudf.trino.inliner.ir.ArgumentBinder;
import dev.icebergudf.trino.inliner.ir.Costs;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import dev.icebergudf.trino.inliner.ir.VariableUses;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import dev.icebergudf.trino.inliner.shim.LetBinding;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Case;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.Logical;
import io.trino.sql.ir.Reference;
import io.trino.sql.ir.WhenClause;
import io.trino.sql.planner.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Moves parts of an optimized expression into routines. Trino compiles an expression to one method,
 * and the JIT leaves a method of over 8,000 bytes to the interpreter. The optimizer keeps no trace
 * of where a call began, so a body and its arguments are found by their shape:
 *
 * <pre>
 * a large part       CASE ... END + CASE ... END           =&gt;   r(a, b) + r(c, d)
 * a repeated value   IF(abs(a) &lt; 9, abs(a), 0)             =&gt;   LET(v = abs(a), IF(v &lt; 9, v, 0))
 * a bound argument   reduce([], trim(s), ..., v -&gt; v || v) =&gt;   LET(v = trim(s), v || v)
 * </pre>
 *
 * <p>A Let is a local variable. Before Trino 482 there is none, and a routine takes its place.
 */
public final class Outliner {
  /**
   * Sizes in nodes other than constants, each of which takes some 25 to 50 bytes of code.
   *
   * @param worthAMethod a larger part gets a routine
   * @param method a larger part is divided
   * @param nodesPerArgument a routine must hold so many nodes for each value that it is passed
   * @param saving the least time that binding a repeated value must save, as {@link Costs} counts
   */
  private record Limits(int worthAMethod, int method, int nodesPerArgument, int saving) {
    static final Limits USUAL = new Limits(40, 120, 4, 3);
    static final Limits FORCED = new Limits(2, 8, 0, Integer.MIN_VALUE);
  }

  /** The search for repeated values takes quadratic time, so it skips a part that stays huge. */
  private static final int MAX_SEARCHED = 400;

  private final IrContext context;
  private final RoutineExtractor routines;
  private final Limits limits;

  public Outliner(IrContext context, ShortcutPolicy policy) {
    this.context = context;
    this.routines = new RoutineExtractor(context, policy);
    this.limits = policy.forcesOutline() ? Limits.FORCED : Limits.USUAL;
  }

  public Expression rewrite(Expression expression) {
    return share(split(expression));
  }

  /** As {@link #rewrite}, for what has a method to itself already, as a routine's body has. */
  public Expression rewriteInMethod(Expression body) {
    Expression parts = splitParts(body);
    return share(unbind(parts).orElseGet(() -> divide(parts)));
  }

  boolean isWorthAMethod(long size) {
    return size > limits.worthAMethod();
  }

  /** Works from the leaves up, so that no node is left with a large part. */
  private Expression split(Expression node) {
    if (node.children().isEmpty()) {
      return node;
    }
    Expression parts = splitParts(node);
    return unbind(parts).orElseGet(() -> shorten(parts));
  }

  /** A node that is large only because it repeats a value needs no routine, which would box. */
  private Expression shorten(Expression node) {
    long size = IrContext.size(node);
    if (!isWorthAMethod(size)) {
      return node;
    }
    Expression shared = size > limits.method() ? node : share(node);
    return isWorthAMethod(IrContext.size(shared)) ? outline(divide(node)) : shared;
  }

  private Expression splitParts(Expression node) {
    return Parts.rewrite(node, this::split, this::rewrite);
  }

  /** A lambda that binds a value costs several objects for each row. */
  private Optional<Expression> unbind(Expression node) {
    return ArgumentBinder.asBinding(node)
        .filter(binding -> !VolatileShield.isVolatile(binding.body()))
        .filter(binding -> Parts.variables(binding.body()).size() == binding.values().size())
        .flatMap(binding -> bind(binding.body(), binding.values()));
  }

  /** Shortens a node that is too large because it has so many parts. */
  private Expression divide(Expression node) {
    if (IrContext.size(node) <= limits.method()) {
      return node;
    }
    if (node instanceof Case choice) {
      List<WhenClause> clauses = choice.whenClauses();
      int kept =
          fitting(
              Lists.transform(
                  clauses,
                  each -> IrContext.size(each.getOperand()) + IrContext.size(each.getResult())));
      if (kept < clauses.size()) {
        Case rest = new Case(clauses.subList(kept, clauses.size()), choice.defaultValue());
        return new Case(clauses.subList(0, kept), outline(divide(rest)));
      }
    } else if (node instanceof Logical logical) {
      List<Expression> terms = logical.terms();
      int kept = fitting(Lists.transform(terms, IrContext::size));
      if (kept < terms.size() - 1) {
        List<Expression> first = new ArrayList<>(terms.subList(0, kept));
        first.add(
            outline(divide(new Logical(logical.operator(), terms.subList(kept, terms.size())))));
        return new Logical(logical.operator(), first);
      }
    }
    return Parts.rewrite(node, this::outline, UnaryOperator.identity());
  }

  /** How many of the first parts fit in a method, which is at least one. */
  private int fitting(List<Long> sizes) {
    int count = 1;
    long total = sizes.getFirst();
    while (count < sizes.size() && total + sizes.get(count) <= limits.method()) {
      total += sizes.get(count++);
    }
    return count;
  }

  /** Gives a node a routine, unless the call would be nearly as large. */
  private Expression outline(Expression node) {
    long size = IrContext.size(node);
    int arguments = Parts.variables(node).size();
    int nodesPerArgument = limits.nodesPerArgument() / (size > limits.method() ? 2 : 1);
    if (size <= arguments + 1
        || size < (long) nodesPerArgument * arguments
        || !RoutineExtractor.canExtract(node)) {
      return node;
    }
    Hoisting hoisting = new Hoisting(context, node);
    for (Expression value : repeatedIn(node)) {
      if (isInSeveralParts(value, hoisting.body())) {
        hoisting.hoist(value);
      }
    }
    return routines
        .extract(share(hoisting.body()), shared(hoisting.values()))
        .map(Expression.class::cast)
        .orElse(node);
  }

  /** Binds each repeated value, at the outermost node where that is safe and pays. */
  private Expression share(Expression node) {
    List<Expression> repeated = repeatedIn(node);
    if (repeated.isEmpty() && IrContext.size(node) <= MAX_SEARCHED) {
      return node;
    }
    Hoisting hoisting = new Hoisting(context, node);
    for (Expression value : repeated) {
      double saved = (new VariableUses(value).expected(hoisting.body()) - 1) * Costs.of(value);
      if (saved >= limits.saving() && isInSeveralParts(value, hoisting.body())) {
        hoisting.hoist(value);
      }
    }
    if (hoisting.values().isEmpty() || !RoutineExtractor.canExtract(hoisting.body())) {
      return Parts.rewrite(node, this::share, UnaryOperator.identity());
    }
    return bind(share(hoisting.body()), hoisting.values()).orElse(node);
  }

  private Optional<Expression> bind(Expression body, Map<Reference, Expression> unshared) {
    if (!RoutineExtractor.canExtract(body)) {
      return Optional.empty();
    }
    Map<Reference, Expression> values = shared(unshared);
    return withLets(body, values).or(() -> routines.extract(body, values));
  }

  /** Each variable is named anew, since the optimizer copies lambdas with their variables. */
  private Optional<Expression> withLets(Expression body, Map<Reference, Expression> values) {
    Map<Symbol, Symbol> fresh = new HashMap<>();
    for (Reference variable : values.keySet()) {
      fresh.put(Symbol.from(variable), context.symbols().newSymbol("let", variable.type()));
    }
    Optional<Expression> result =
        Optional.of(
            inlineSymbols(each -> fresh.getOrDefault(each, each).toSymbolReference(), body));
    for (Map.Entry<Reference, Expression> value : List.copyOf(values.entrySet()).reversed()) {
      Symbol variable = requireNonNull(fresh.get(Symbol.from(value.getKey())));
      result =
          result.flatMap(
              inner -> TrinoRelease.let(new LetBinding(variable, value.getValue(), inner)));
    }
    return result;
  }

  private Map<Reference, Expression> shared(Map<Reference, Expression> values) {
    return new LinkedHashMap<>(Maps.transformValues(values, this::share));
  }

  private static boolean isInSeveralParts(Expression value, Expression node) {
    return node.children().stream().filter(new VariableUses(value)::any).count() > 1;
  }

  /** The computed values that a node has more than once: the most frequent, then largest, first. */
  private static List<Expression> repeatedIn(Expression node) {
    if (IrContext.size(node) > MAX_SEARCHED) {
      return List.of();
    }
    Multiset<Expression> values = LinkedHashMultiset.create();
    collectParts(node, values);
    if (values.size() == values.elementSet().size()) {
      return List.of();
    }
    return values.elementSet().stream()
        .filter(value -> values.count(value) > 1 && !Parts.variables(value).isEmpty())
        .sorted(
            Comparator.<Expression>comparingInt(values::count)
                .thenComparingLong(IrContext::size)
                .reversed())
        .toList();
  }

  private static void collectParts(Expression node, Multiset<Expression> values) {
    for (Expression part : Parts.inScope(node)) {
      if (!part.children().isEmpty()) {
        values.add(part);
        collectParts(part, values);
      }
    }
  }
}
