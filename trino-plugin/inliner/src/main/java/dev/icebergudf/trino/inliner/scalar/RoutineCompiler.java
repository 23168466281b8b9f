package dev.icebergudf.trino.inliner.scalar;

import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.ir.FailureHandling;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.Routines;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import dev.icebergudf.trino.inliner.ir.SlowCalls;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import dev.icebergudf.trino.inliner.shortcut.Outliner;
import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import java.util.ArrayList;
import java.util.List;

/** Turns a body into one of Trino's own routines, which a plan shows by its name alone. */
final class RoutineCompiler {
  private RoutineCompiler() {}

  /** Adds the routine to those that the query sends to its workers. */
  static FunctionId register(IrContext context, Callee callee, InlinedBody body) {
    List<Symbol> variables = new ArrayList<>();
    body.parameters()
        .forEach(
            each -> variables.add(TrinoRelease.routineVariable(variables.size(), each.type())));
    List<Expression> arguments =
        variables.stream().<Expression>map(Symbol::toSymbolReference).toList();

    Expression result =
        new VolatileShield(context).apply(new ScalarExpander(context).call(body, arguments));
    if (callee.isSecure()) {
      // An error may quote a constant of the body, as a failed cast does.
      result =
          new FailureHandling(context, callee.schema().getCatalogName())
              .withMessage(result, callee.hiddenFailureMessage());
    }
    Outliner outliner = new Outliner(context, ShortcutPolicy.of(callee));
    FunctionId id =
        Routines.register(context, variables, outliner.rewriteInMethod(context.optimize(result)));
    if (body.slowCalls() > 0) {
      SlowCalls.addRoutine(id);
    }
    return id;
  }
}
