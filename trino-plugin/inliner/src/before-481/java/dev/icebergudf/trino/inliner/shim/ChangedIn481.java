package dev.icebergudf.trino.inliner.shim;

import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Field;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.relational.ConstantExpression;
import io.trino.sql.relational.SqlToRowExpressionTranslator;
import io.trino.sql.routine.ir.IrReturn;
import io.trino.sql.routine.ir.IrRoutine;
import io.trino.sql.routine.ir.IrVariable;
import io.trino.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What changed in Trino 481, as it was before. */
public abstract class ChangedIn481 extends ChangedIn480 {
  public static Field qualifiedField(QualifiedName relation, String name, Type type) {
    return Field.newQualified(
        relation, Optional.of(name), type, false, Optional.empty(), Optional.empty(), false);
  }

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
