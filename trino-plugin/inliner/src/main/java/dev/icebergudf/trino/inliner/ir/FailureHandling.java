package dev.icebergudf.trino.inliner.ir;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.function.FunctionKind.SCALAR;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.sql.ir.IrExpressions.ifExpression;

import dev.icebergudf.trino.inliner.contract.RuntimeFunction;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionNullability;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.IsNull;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Row;
import io.trino.sql.planner.Symbol;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Changes what an expression's failure says, or when it is raised. The failure keeps its error
 * code, so a TRY around it catches what it would have caught.
 *
 * @param catalog a function catalog, whose connector runs {@link RuntimeFunction#CATCH}
 */
public record FailureHandling(IrContext context, String catalog) {
  private static final int VALUE = 0;
  private static final int CODE = 1;
  private static final int MESSAGE = 2;

  /** The same value, which fails with this message and no cause, whatever goes wrong in it. */
  public Expression withMessage(Expression value, String message) {
    Row row = new Row(List.of(value));
    Constant text = new Constant(VARCHAR, utf8Slice(message));
    return new FieldReference(
        catching(row, (code, hidden) -> context.fail(code, text, row.type())), VALUE);
  }

  /** An attempt, which never fails: a row of the value, an error code and a message. */
  public Expression attempt(Expression value) {
    return catching(
        new Row(List.of(value, new Constant(INTEGER, null), new Constant(VARCHAR, null))),
        (code, message) -> new Row(List.of(new Constant(value.type(), null), code, message)));
  }

  /** The value of an attempt, which is null if that failed. */
  public static Expression valueOf(Expression attempt) {
    return new FieldReference(attempt, VALUE);
  }

  /** Gives the result, or raises the attempt's failure if there was one. */
  public Expression raiseOr(Expression attempt, Expression result) {
    Expression code = new FieldReference(attempt, CODE);
    return ifExpression(
        new IsNull(code),
        result,
        context.fail(code, new FieldReference(attempt, MESSAGE), result.type()));
  }

  private Expression catching(Row value, BinaryOperator<Expression> fallback) {
    Symbol code = context.symbols().newSymbol("code", INTEGER);
    Symbol message = context.symbols().newSymbol("message", VARCHAR);
    List<Expression> lambdas =
        List.of(
            new Lambda(List.of(context.symbols().newSymbol("unused", BOOLEAN)), value),
            new Lambda(
                List.of(code, message),
                fallback.apply(code.toSymbolReference(), message.toSymbolReference())));
    BoundSignature signature =
        new BoundSignature(
            new CatalogSchemaFunctionName(catalog, "system", "$catch"),
            value.type(),
            lambdas.stream().map(Expression::type).toList());
    return new Call(
        TrinoRelease.resolvedFunction(
            context.planner().getMetadata(),
            context.session(),
            signature,
            RuntimeFunction.CATCH.id(),
            SCALAR,
            new FunctionNullability(true, List.of(false, false))),
        lambdas);
  }
}
