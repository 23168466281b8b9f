package dev.icebergudf.trino.inliner.shortcut;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.icebergudf.trino.inliner.ir.ArgumentBinder;
import dev.icebergudf.trino.inliner.ir.Costs;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import dev.icebergudf.trino.inliner.ir.VariableUses;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import io.trino.sql.ir.Case;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.Logical;
import io.trino.sql.ir.Reference;
import io.trino.sql.ir.WhenClause;
import java.util.ArrayList;
import java.util.Comparator;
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
 * a large part         CASE ... END + CASE ... END                   =&gt;   r(a, b) + r(c, d)
 * a repeated value     IF(abs(a - b) &lt; 9, abs(a - b), 0)             =&gt;   r(abs(a - b))
 * a bound argument     reduce([], trim(s), ..., x -&gt; IF(x = '', ...))  =&gt;   r(trim(s))
 * </pre>
 */
public final class Outliner {
  /**
   * Sizes in nodes other than constants, each of which takes some 25 to 50 bytes of code.
   *
   * @param worthAMethod a larger part gets a routine
   * @param method a larger part is divided
   * @param nodesPerArgument a routine must hold so many nodes for each value that it is passed
   * @param saving the least time that passing a repeated value must save, as {@link Costs} counts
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

  /** As {@link #rewrite}, for the body of a routine, which has a method to itself already. */
  public Expression rewriteInRoutine(Expression body) {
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
    return unbind(parts)
        .orElseGet(() -> isWorthAMethod(IrContext.size(parts)) ? outline(divide(parts)) : parts);
  }

  private Expression splitParts(Expression node) {
    return Parts.rewrite(node, this::split, this::rewrite);
  }

  /** A lambda that binds a value costs three objects for each row, and a routine none. */
  private Optional<Expression> unbind(Expression node) {
    return ArgumentBinder.asBinding(node)
        .filter(binding -> !VolatileShield.isVolatile(binding.body()))
        .filter(binding -> Parts.variables(binding.body()).size() == binding.values().size())
        .flatMap(binding -> routines.extract(binding.body(), binding.values()));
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
    return call(hoisting).orElse(node);
  }

  /** Passes each repeated value to a routine, at the outermost node where that is safe and pays. */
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
    return (hoisting.values().isEmpty() ? Optional.<Expression>empty() : call(hoisting))
        .orElseGet(() -> shareInParts(node));
  }

  private Expression shareInParts(Expression node) {
    return Parts.rewrite(node, this::share, UnaryOperator.identity());
  }

  private Optional<Expression> call(Hoisting hoisting) {
    if (!RoutineExtractor.canExtract(hoisting.body())) {
      return Optional.empty();
    }
    Map<Reference, Expression> values = new LinkedHashMap<>(hoisting.values());
    values.replaceAll((variable, value) -> share(value));
    return routines.extract(shareInParts(hoisting.body()), values).map(Expression.class::cast);
  }

  private static boolean isInSeveralParts(Expression value, Expression node) {
    return node.children().stream().filter(new VariableUses(value)::any).count() > 1;
  }

  /** The computed values that stand in a node more than once, the largest first. */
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
        .sorted(Comparator.comparingLong(IrContext::size).reversed())
        .toList();
  }

  private static void collectParts(Expression node, Multiset<Expression> values) {
    if (Parts.opensScope(node)) {
      return;
    }
    for (Expression part : node.children()) {
      if (!part.children().isEmpty()) {
        values.add(part);
        collectParts(part, values);
      }
    }
  }
}
