package dev.icebergudf.trino.inliner.ir;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.icebergudf.trino.inliner.internals.RoutineManagerAccess;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.routine.SqlRoutineHash;
import io.trino.sql.routine.ir.IrRoutine;
import java.security.SecureRandom;
import java.util.List;

/** Adds routines of Trino's own kind to a query. Each node compiles one to a class of its own. */
public final class Routines {
  /** Trino knows a routine by the first part; the rest tells ours from its own. */
  private static final String ID_PREFIX = "$trino_sql_iceberg_udf_";

  /** A plan shows the ID. With a plain hash, a caller could test guesses of a body against it. */
  private static final HashFunction HASH = Hashing.hmacSha256(randomKey());

  private Routines() {}

  public static boolean isOurs(FunctionId id) {
    return id.toString().startsWith(ID_PREFIX);
  }

  /**
   * Adds a routine to those that the query sends to its workers. Equal routines get equal IDs, so a
   * worker compiles one only once for all queries.
   *
   * @param variables each is a {@link TrinoRelease#routineVariable}
   * @param result has closed lambdas
   */
  public static FunctionId register(IrContext context, List<Symbol> variables, Expression result) {
    IrRoutine routine = TrinoRelease.routine(context.planner(), variables, result);
    RoutineManagerAccess manager =
        new RoutineManagerAccess(context.planner().getLanguageFunctionManager());
    Hasher hasher = HASH.newHasher();
    SqlRoutineHash.hash(routine, hasher, manager.blockEncodingSerde());
    FunctionId id = new FunctionId(ID_PREFIX + hasher.hash());
    manager.sendToWorkers(context.session(), id, routine);
    return id;
  }

  private static byte[] randomKey() {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    return key;
  }
}
