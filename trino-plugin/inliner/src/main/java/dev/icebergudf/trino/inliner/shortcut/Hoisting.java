package dev.icebergudf.trino.inliner.shortcut;

import dev.icebergudf.trino.inliner.ir.Costs;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.Operands;
import dev.icebergudf.trino.inliner.ir.VariableUses;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Reference;
import io.trino.sql.planner.Symbol;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes parts out of an expression, to be evaluated once before it. No row then fails that did not
 * fail before.
 *
 * <pre>
 * IF(abs(a) &lt; 10, abs(a), a / b)   =&gt;   IF(v &lt; 10, v, a / b), where v is abs(a)
 * </pre>
 */
final class Hoisting {
  private final IrContext context;
  private final Map<Reference, Expression> values = new LinkedHashMap<>();
  private Expression body;

  Hoisting(IrContext context, Expression whole) {
    this.context = context;
    this.body = whole;
  }

  /** What is left, with a variable for each part that was taken out. */
  Expression body() {
    return body;
  }

  Map<Reference, Expression> values() {
    return values;
  }

  /** Takes out each copy of a part, if that is safe, and says whether it did. */
  boolean hoist(Expression part) {
    if (part.children().isEmpty()
        || !RoutineExtractor.canPass(part.type())
        || VolatileShield.isVolatile(part)
        || !Collections.disjoint(Parts.variables(part), standIns())
        || !(new VariableUses(part).always(body, true) || isHarmless(context, part))) {
      return false;
    }
    Reference variable = context.symbols().newSymbol("hoisted", part.type()).toSymbolReference();
    Expression replaced = replace(body, part, variable);
    if (replaced.equals(body)) {
      return false;
    }
    body = replaced;
    values.put(variable, part);
    return true;
  }

  /** Whether a value may be computed for a row that does not need it. */
  static boolean isHarmless(IrContext context, Expression value) {
    // Trino says that a field never fails, whatever row it is a field of, so each node is asked.
    return Costs.isCheap(value) && IrUtils.preOrder(value).noneMatch(context::mayFail);
  }

  List<Symbol> standIns() {
    return values.keySet().stream().map(Symbol::from).toList();
  }

  private static Expression replace(Expression node, Expression part, Reference variable) {
    if (node.equals(part)) {
      return variable;
    }
    List<? extends Expression> parts = Parts.inScope(node);
    boolean hasAll = parts.size() == node.children().size();
    return parts.isEmpty()
        ? node
        : Operands.rewrite(
            node,
            child -> hasAll || parts.contains(child) ? replace(child, part, variable) : child);
  }
}
