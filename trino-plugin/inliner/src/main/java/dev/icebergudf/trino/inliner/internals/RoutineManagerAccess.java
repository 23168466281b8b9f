package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.invoke;
import static dev.icebergudf.trino.inliner.internals.Members.method;

import io.trino.Session;
import io.trino.metadata.LanguageFunctionManager;
import io.trino.metadata.LanguageFunctionProvider.LanguageFunctionData;
import io.trino.spi.block.BlockEncodingSerde;
import io.trino.spi.function.FunctionId;
import io.trino.sql.routine.ir.IrRoutine;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;

/** Trino's {@link LanguageFunctionManager}, which keeps each query's session and its routines. */
public record RoutineManagerAccess(LanguageFunctionManager target) {

  private static final Field SERDE = field(LanguageFunctionManager.class, "blockEncodingSerde");
  private static final Method QUERY =
      method(LanguageFunctionManager.class, "getQueryFunctions", Session.class);
  private static final Field USED_ROUTINES = field(QUERY.getReturnType(), "usedFunctions");
  private static final Field QUERY_SESSION = field(QUERY.getReturnType(), "session");

  public BlockEncodingSerde blockEncodingSerde() {
    return get(SERDE, target);
  }

  /** The query's own session, given that of one of its views or bodies. */
  public Session querySession(Session session) {
    return get(QUERY_SESSION, invoke(QUERY, target, session));
  }

  public void sendToWorkers(Session session, FunctionId id, IrRoutine routine) {
    Map<FunctionId, LanguageFunctionData> used = get(USED_ROUTINES, invoke(QUERY, target, session));
    used.put(id, LanguageFunctionData.ofIrRoutine(routine));
  }
}
