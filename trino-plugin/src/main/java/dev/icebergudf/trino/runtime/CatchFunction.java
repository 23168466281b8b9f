package dev.icebergudf.trino.runtime;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.StandardErrorCode.GENERIC_INTERNAL_ERROR;
import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.FUNCTION;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.NULLABLE_RETURN;
import static io.trino.spi.function.InvocationConvention.simpleConvention;
import static java.lang.invoke.MethodType.methodType;

import dev.icebergudf.trino.inliner.contract.RuntimeFunction;
import io.airlift.slice.Slice;
import io.trino.spi.ErrorCode;
import io.trino.spi.TrinoException;
import io.trino.spi.block.SqlRow;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.InvocationConvention;
import io.trino.spi.function.ScalarFunctionAdapter;
import io.trino.spi.function.ScalarFunctionImplementation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Implements {@link RuntimeFunction#CATCH}. Trino's generated code can implement only an interface
 * that the server's class loader sees and whose method is named {@code apply}. The JDK has none
 * without parameters, so the first lambda takes one that it does not use.
 */
final class CatchFunction {
  private static final MethodHandle RUN =
      Handles.of(
          MethodHandles.lookup(),
          "run",
          methodType(SqlRow.class, Function.class, BiFunction.class));

  private CatchFunction() {}

  static ScalarFunctionImplementation implementation(
      BoundSignature signature, InvocationConvention convention) {
    return ScalarFunctionImplementation.builder()
        .methodHandle(
            ScalarFunctionAdapter.adapt(
                RUN,
                signature.getReturnType(),
                signature.getArgumentTypes(),
                simpleConvention(NULLABLE_RETURN, FUNCTION, FUNCTION),
                convention))
        .lambdaInterfaces(List.of(Function.class, BiFunction.class))
        .build();
  }

  static SqlRow run(Function<Boolean, SqlRow> value, BiFunction<Long, Slice, SqlRow> fallback) {
    try {
      return value.apply(true);
    } catch (RuntimeException e) {
      ErrorCode code =
          e instanceof TrinoException known
              ? known.getErrorCode()
              : GENERIC_INTERNAL_ERROR.toErrorCode();
      return fallback.apply((long) code.getCode(), utf8Slice(String.valueOf(e.getMessage())));
    }
  }
}
