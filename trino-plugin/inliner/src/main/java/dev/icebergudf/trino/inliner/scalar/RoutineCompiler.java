package dev.icebergudf.trino.inliner.scalar;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.internals.RoutineManagerAccess;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Coalesce;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Row;
import io.trino.sql.planner.Symbol;
import io.trino.sql.routine.SqlRoutineHash;
import io.trino.sql.routine.ir.IrRoutine;
import java.util.ArrayList;
import java.util.List;

/** Turns a body into one of Trino's own routines, which a plan shows by its name alone. */
public final class RoutineCompiler {
  /** Trino knows a routine by the first part; the rest tells ours from its own. */
  private static final String ID_PREFIX = "$trino_sql_iceberg_udf_";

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

    Expression result = new ScalarExpander(context).call(body, arguments);
    if (callee.isSecure()) {
      result = hideErrors(context, callee, result);
    }
    result =
        TrinoRelease.optimize(
            context.planner(), context.session(), context.symbols(), context.closeLambdas(result));
    IrRoutine routine = TrinoRelease.routine(context.planner(), variables, result);

    RoutineManagerAccess manager =
        new RoutineManagerAccess(context.planner().getLanguageFunctionManager());
    Hasher hasher = Hashing.sha256().newHasher();
    SqlRoutineHash.hash(routine, hasher, manager.blockEncodingSerde());
    FunctionId id = new FunctionId(ID_PREFIX + hasher.hash());
    manager.sendToWorkers(context.session(), id, routine);
    return id;
  }

  /**
   * A failed cast quotes its input, which may hold a secret from the body. So this builds {@code
   * coalesce(try(ROW(body)), fail(...))[1]}, with an error code that the caller's TRY catches.
   */
  private static Expression hideErrors(IrContext context, Callee callee, Expression body) {
    Expression tried =
        context.call(TrinoRelease.tryFunction(), new Lambda(List.of(), new Row(List.of(body))));
    Expression failure =
        context.fail(INVALID_FUNCTION_ARGUMENT, callee.hiddenFailureMessage(), tried.type());
    return new FieldReference(new Coalesce(tried, failure), 0);
  }
}
