package dev.icebergudf.trino.runtime;

import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.BOXED_NULLABLE;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.NULLABLE_RETURN;
import static java.lang.invoke.MethodType.methodType;

import dev.icebergudf.engine.run.Memo;
import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.FunctionDependencies;
import io.trino.spi.function.InvocationConvention;
import io.trino.spi.function.ScalarFunctionAdapter;
import io.trino.spi.function.ScalarFunctionImplementation;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeUtils;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link RuntimeFunction#MEMOIZE}. Trino caches it for all queries and threads, so it
 * holds no results: those are in the {@link OperatorMemos}.
 *
 * @param routine takes its instance, a session and an array of arguments
 * @param newRoutine makes that instance
 */
record MemoFunction(BoundSignature signature, MethodHandle routine, MethodHandle newRoutine) {
  /** Stands for a null result in a memo. */
  private static final Object NULL = new Object();

  private static final MethodHandle NEW_INSTANCE =
      Handles.of(
          MethodHandles.lookup(), "newInstance", methodType(Object.class, MemoFunction.class));
  private static final MethodHandle RUN =
      Handles.of(
          MethodHandles.lookup(),
          "run",
          methodType(
              Object.class,
              MemoFunction.class,
              Object.class,
              ConnectorSession.class,
              Object[].class));

  /** What generated code keeps for one call site, which may be for as little as one page. */
  private static final class Instance {
    final Object routine;
    OperatorMemos.@Nullable Slot slot;

    Instance(Object routine) {
      this.routine = routine;
    }
  }

  static ScalarFunctionImplementation implementation(
      BoundSignature signature,
      FunctionDependencies dependencies,
      InvocationConvention convention) {
    InvocationConvention boxed =
        new InvocationConvention(
            Collections.nCopies(signature.getArity(), BOXED_NULLABLE), NULLABLE_RETURN, true, true);
    ScalarFunctionImplementation routine =
        dependencies.getScalarFunctionImplementation(
            signature.getName(), signature.getArgumentTypes(), boxed);
    MethodHandle direct = routine.getMethodHandle();
    MemoFunction function =
        new MemoFunction(
            signature,
            direct
                .asType(direct.type().changeReturnType(Object.class))
                .asSpreader(Object[].class, signature.getArity()),
            routine.getInstanceFactory().orElseThrow());
    MethodHandle memoized =
        RUN.bindTo(function)
            .asCollector(Object[].class, signature.getArity())
            .asType(direct.type());
    return ScalarFunctionImplementation.builder()
        .methodHandle(
            ScalarFunctionAdapter.adapt(
                memoized,
                signature.getReturnType(),
                signature.getArgumentTypes(),
                boxed,
                convention))
        .instanceFactory(NEW_INSTANCE.bindTo(function))
        .build();
  }

  static Object newInstance(MemoFunction function) throws Throwable {
    return new Instance(function.newRoutine.invoke());
  }

  /** A failure passes through, and nothing is kept of it. */
  static @Nullable Object run(
      MemoFunction function, Object state, ConnectorSession session, @Nullable Object[] arguments)
      throws Throwable {
    Instance instance = (Instance) state;
    if (instance.slot == null) {
      instance.slot = OperatorMemos.of(session).slotOf(function);
    }
    OperatorMemos.Slot slot = instance.slot;
    // The SPI does not promise that a session has one thread, and a race would mix up results.
    synchronized (slot) {
      Memo<Object> memo = slot.memo;
      MemoKey key = slot.key;
      boolean looksUp = memo.isOn() && key.set(function.signature.getArgumentTypes(), arguments);
      if (looksUp) {
        Object known = memo.find(key.buffer(), key.length());
        if (known != null) {
          return known == NULL ? null : known;
        }
      }
      Object result = function.routine.invokeExact(instance.routine, session, arguments);
      if (looksUp) {
        function.keep(memo, result);
      }
      return result;
    }
  }

  /** Keeps a copy, since a result may be a view of a page, or of a buffer that is used again. */
  private void keep(Memo<Object> memo, @Nullable Object result) {
    Type type = signature.getReturnType();
    if (result == null) {
      memo.keep(NULL, 0);
    } else if (type.getJavaType().isPrimitive()) {
      memo.keep(result, 0);
    } else if (result instanceof Slice bytes) {
      memo.keep(bytes.copy(), bytes.length());
    } else {
      Block copy = TypeUtils.writeNativeValue(type, result).copyRegion(0, 1);
      memo.keep(TypeUtils.readNativeValue(type, copy, 0), copy.getRetainedSizeInBytes());
    }
  }
}
