package dev.icebergudf.trino.inliner.shortcut;

import dev.icebergudf.trino.inliner.contract.RuntimeFunction;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.Operands;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import dev.icebergudf.trino.inliner.ir.SlowCalls;
import dev.icebergudf.trino.inliner.ir.VariableUses;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Case;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Reference;
import io.trino.sql.planner.Symbol;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Has the slow parts of an optimized expression computed once for repeated arguments. A memo holds
 * as much around the slow calls as depends on nothing but their inputs. An input that is sure to be
 * evaluated is a key, since it may repeat where its columns do not. Of any other, the columns are.
 *
 * <pre>
 * upper(regexp_extract(trim(a), ...)) || b   =&gt;   memoized r(trim(a)) || b
 *                                                 where r(x) is upper(regexp_extract(x, ...))
 * </pre>
 */
final class Memoizer {
  private final IrContext context;
  private final ShortcutPolicy policy;
  private final Outliner outliner;
  private final RoutineExtractor routines;
  private final long maxSlowCalls;

  /**
   * Takes the most slow calls that one body has. A memo holds no more, or it would join two calls,
   * whose arguments repeat less often together than apart.
   */
  Memoizer(IrContext context, ShortcutPolicy policy, Outliner outliner, long maxSlowCalls) {
    this.context = context;
    this.policy = policy;
    this.outliner = outliner;
    this.routines = new RoutineExtractor(context, policy);
    this.maxSlowCalls = policy.forcesMemo() ? Long.MAX_VALUE : maxSlowCalls;
  }

  Expression rewrite(Expression node) {
    if (maxSlowCalls == 0 || !holdsSlowCall(node)) {
      return node;
    }
    return memoize(node)
        .orElseGet(
            () ->
                Parts.rewrite(
                    node instanceof Case
                        ? Operands.group(context, node, this::holdsSlowCall)
                        : node,
                    this::rewrite,
                    this::rewrite));
  }

  private Optional<Expression> memoize(Expression node) {
    List<Expression> slowCalls = IrUtils.preOrder(node).filter(this::isSlow).toList();
    boolean isOneBody = slowCalls.size() <= maxSlowCalls;
    if (!(isOneBody || isSlow(node)) || !mayMemoize(node, slowCalls)) {
      return Optional.empty();
    }
    List<Expression> inputs =
        (isOneBody
                ? slowCalls.stream()
                    .flatMap(call -> call.children().stream())
                    .filter(operand -> !holdsSlowCall(operand))
                : node.children().stream())
            .<Expression>map(input -> input)
            .filter(input -> !Parts.variables(input).isEmpty())
            .distinct()
            .toList();

    // Where slow calls meet, a column beside an input is worth it as a key, to save lookups.
    boolean joinsSlowCalls = node.children().stream().filter(this::holdsSlowCall).count() > 1;
    Hoisting hoisting = new Hoisting(context, node);
    Set<Symbol> keys = new HashSet<>();
    for (Expression input : inputs) {
      if (!hoisting.hoist(input) || joinsSlowCalls) {
        keys.addAll(Parts.variables(input));
      }
    }
    keys.addAll(hoisting.standIns());
    if (!keys.containsAll(Parts.variables(hoisting.body()))) {
      return Optional.empty();
    }
    Map<Reference, Expression> values = new LinkedHashMap<>(hoisting.values());
    values.replaceAll((variable, value) -> rewrite(value));
    return routines.extract(outliner.rewriteInMethod(hoisting.body()), values).map(this::withMemo);
  }

  /**
   * A lookup pays only where each row makes a slow call. One in a lambda gets its memo there, since
   * elements repeat more often than their arrays do.
   */
  private boolean mayMemoize(Expression node, List<Expression> slowCalls) {
    return RoutineExtractor.canExtract(node)
        && !VolatileShield.isVolatile(node)
        && IrUtils.preOrder(node).noneMatch(part -> part instanceof Lambda && holdsSlowCall(part))
        && slowCalls.stream().anyMatch(call -> new VariableUses(call).always(node, false));
  }

  private Expression withMemo(Call routine) {
    return new Call(
        TrinoRelease.wrapper(
            context.planner().getMetadata(),
            context.session(),
            policy.catalog(),
            RuntimeFunction.MEMOIZE.id(),
            routine.function()),
        routine.arguments());
  }

  private boolean holdsSlowCall(Expression node) {
    return IrUtils.preOrder(node).anyMatch(this::isSlow);
  }

  private boolean isSlow(Expression node) {
    return policy.forcesMemo() ? node instanceof Call : SlowCalls.isSlow(node);
  }
}
