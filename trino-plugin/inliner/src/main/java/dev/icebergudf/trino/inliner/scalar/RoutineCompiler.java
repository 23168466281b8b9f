package dev.icebergudf.trino.inliner.scalar;

import static io.trino.operator.scalar.TryFunction.TRY_FUNCTION_NAME;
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
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Reference;
import io.trino.sql.ir.Row;
import io.trino.sql.planner.Symbol;
import io.trino.sql.routine.SqlRoutineHash;
import io.trino.sql.routine.ir.IrReturn;
import io.trino.sql.routine.ir.IrRoutine;
import io.trino.sql.routine.ir.IrVariable;
import java.util.ArrayList;
import java.util.List;

/** Turns a body into one of Trino's own routines, which a plan shows by its name alone. */
public final class RoutineCompiler {
  /** Trino knows a routine by the first part; the rest tells ours from its own. */
  private static final String ID_PREFIX = "$trino_sql_iceberg_udf_";

  /** How Trino's routine compiler names a variable. */
  private static final String VARIABLE_PREFIX = "$sqlvar_";

  private RoutineCompiler() {}

  public static boolean isOurs(FunctionId id) {
    return id.toString().startsWith(ID_PREFIX);
  }

  /** Adds the routine to those that the query sends to its workers. */
  static FunctionId register(IrContext context, Callee callee, InlinedBody body) {
    List<IrVariable> variables = new ArrayList<>();
    List<Expression> arguments = new ArrayList<>();
    for (Symbol parameter : body.parameters()) {
      int field = variables.size();
      variables.add(new IrVariable(field, parameter.type(), new Constant(parameter.type(), null)));
      arguments.add(new Reference(parameter.type(), VARIABLE_PREFIX + field));
    }

    Expression result = new ScalarExpander(context).call(body, arguments);
    if (callee.isSecure()) {
      result = hideErrors(context, callee, result);
    }
    result =
        TrinoRelease.optimize(
            context.planner(), context.session(), context.symbols(), context.closeLambdas(result));
    IrRoutine routine = new IrRoutine(result.type(), variables, new IrReturn(result));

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
        context.call(TRY_FUNCTION_NAME, new Lambda(List.of(), new Row(List.of(body))));
    Expression failure =
        context.fail(INVALID_FUNCTION_ARGUMENT, callee.hiddenFailureMessage(), tried.type());
    return new FieldReference(new Coalesce(tried, failure), 0);
  }
}
