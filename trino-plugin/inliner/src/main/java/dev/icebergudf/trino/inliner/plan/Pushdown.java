package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.scalar.RoutineCompiler;
import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Call;

/**
 * Keeps the calls that stay in a plan from being offered to a table's connector. Trino would
 * resolve whatever the connector hands back by its name, which finds no implementation of ours.
 */
public final class Pushdown {
  private Pushdown() {}

  public static boolean isWithheld(Call call) {
    FunctionId id = call.function().functionId();
    return RoutineCompiler.isOurs(id) || CalleeLookup.isOurs(id);
  }
}
