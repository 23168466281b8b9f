package dev.icebergudf.trino.runtime;

import static com.google.common.collect.MoreCollectors.onlyElement;

import dev.icebergudf.trino.inliner.contract.RuntimeFunction;
import dev.icebergudf.trino.routine.DeprecatedRoutine;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.FunctionDependencies;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionProvider;
import io.trino.spi.function.InvocationConvention;
import io.trino.spi.function.ScalarFunctionImplementation;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives Trino the implementation of each {@link RuntimeFunction} and {@link DeprecatedRoutine}. */
public final class RuntimeFunctionProvider implements FunctionProvider {
  @Override
  public ScalarFunctionImplementation getScalarFunctionImplementation(
      FunctionId id,
      BoundSignature signature,
      FunctionDependencies dependencies,
      InvocationConvention convention) {
    Optional<DeprecatedRoutine> routine = DeprecatedRoutine.from(id);
    if (routine.isPresent()) {
      return routine.get().implementation(signature, dependencies, convention);
    }
    RuntimeFunction function =
        Stream.of(RuntimeFunction.values())
            .filter(each -> each.id().equals(id))
            .collect(onlyElement());
    return switch (function) {
      case CATCH -> CatchFunction.implementation(signature, convention);
      case MEMOIZE -> MemoFunction.implementation(signature, dependencies, convention);
      case IN_BODY_LOCALE -> BodyLocaleFunction.implementation(signature, dependencies, convention);
    };
  }
}
