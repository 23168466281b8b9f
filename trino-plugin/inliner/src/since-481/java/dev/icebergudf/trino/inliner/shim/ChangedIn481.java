package dev.icebergudf.trino.inliner.shim;

import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Field;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.routine.ir.IrReturn;
import io.trino.sql.routine.ir.IrRoutine;
import io.trino.sql.routine.ir.IrVariable;
import io.trino.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What changed in Trino 481. */
public abstract class ChangedIn481 extends ChangedIn480 {
  /** A column that can be named alone, or after its relation. */
  public static Field qualifiedField(QualifiedName relation, String name, Type type) {
    return Field.newQualified(
        relation,
        Optional.of(name),
        type,
        false,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        false);
  }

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
