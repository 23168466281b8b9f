package dev.icebergudf.trino.inliner.scalar;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.internals.RoutineManagerAccess;
import dev.icebergudf.trino.inliner.ir.FailureHandling;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.routine.SqlRoutineHash;
import io.trino.sql.routine.ir.IrRoutine;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;

/** Turns a body into one of Trino's own routines, which a plan shows by its name alone. */
public final class RoutineCompiler {
  /** Trino knows a routine by the first part; the rest tells ours from its own. */
  private static final String ID_PREFIX = "$trino_sql_iceberg_udf_";

  /** A plan shows the ID. With a plain hash, a caller could test guesses of a body against it. */
  private static final HashFunction HASH = Hashing.hmacSha256(randomKey());

  private RoutineCompiler() {}

  public static boolean isOurs(FunctionId id) {
    return id.toString().startsWith(ID_PREFIX);
  }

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
    IrRoutine routine =
        TrinoRelease.routine(context.planner(), variables, context.optimize(result));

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
