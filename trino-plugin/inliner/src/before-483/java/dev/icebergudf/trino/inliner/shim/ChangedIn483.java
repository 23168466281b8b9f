package dev.icebergudf.trino.inliner.shim;

import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Cast;
import io.trino.sql.ir.Expression;

/** What changed in Trino 483, as it was before. */
public abstract class ChangedIn483 extends ChangedIn482 {
  public static Expression cast(PlannerContext context, Expression value, Type type) {
    return new Cast(value, type);
  }
}
