package dev.icebergudf.trino.inliner.shim;

import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrExpressions;

/** What changed in Trino 483. */
public abstract class ChangedIn483 extends ChangedIn482 {
  public static Expression cast(PlannerContext context, Expression value, Type type) {
    return IrExpressions.cast(context.getTypeManager(), value, type);
  }
}
