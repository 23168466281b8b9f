package dev.icebergudf.trino.inliner.shim;

import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.relational.ConstantExpression;
import io.trino.sql.relational.SqlToRowExpressionTranslator;
import io.trino.sql.routine.ir.IrReturn;
import io.trino.sql.routine.ir.IrRoutine;
import io.trino.sql.routine.ir.IrVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What changed in Trino 481, as it was before. */
public abstract class ChangedIn481 extends ChangedIn480 {

  /** A routine holds row expressions, in which a variable is known by its position. */
  public static IrRoutine routine(
      PlannerContext context, List<Symbol> variables, Expression result) {
    List<IrVariable> parameters = new ArrayList<>();
    Map<Symbol, Integer> layout = new HashMap<>();
    for (Symbol variable : variables) {
      layout.put(variable, parameters.size());
      parameters.add(
          new IrVariable(
              parameters.size(), variable.type(), new ConstantExpression(null, variable.type())));
    }
    return new IrRoutine(
        result.type(),
        parameters,
        new IrReturn(
            SqlToRowExpressionTranslator.translate(
                result, layout, context.getMetadata(), context.getTypeManager())));
  }
}
