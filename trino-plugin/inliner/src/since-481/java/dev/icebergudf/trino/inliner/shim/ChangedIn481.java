package dev.icebergudf.trino.inliner.shim;

import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.routine.ir.IrReturn;
import io.trino.sql.routine.ir.IrRoutine;
import io.trino.sql.routine.ir.IrVariable;
import java.util.ArrayList;
import java.util.List;

/** What changed in Trino 481. */
public abstract class ChangedIn481 extends ChangedIn480 {

  /**
   * A routine that returns an expression over {@linkplain TrinoRelease#routineVariable its
   * variables}.
   */
  public static IrRoutine routine(
      PlannerContext context, List<Symbol> variables, Expression result) {
    List<IrVariable> parameters = new ArrayList<>();
    variables.forEach(
        each ->
            parameters.add(
                new IrVariable(parameters.size(), each.type(), new Constant(each.type(), null))));
    return new IrRoutine(result.type(), parameters, new IrReturn(result));
  }
}
