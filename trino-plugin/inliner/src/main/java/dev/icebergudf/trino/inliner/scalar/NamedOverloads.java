package dev.icebergudf.trino.inliner.scalar;

import static io.trino.spi.StandardErrorCode.AMBIGUOUS_FUNCTION_CALL;
import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.sql.analyzer.SemanticExceptions.semanticException;
import static java.util.Locale.ROOT;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.bridge.Caller;
import dev.icebergudf.trino.inliner.contract.Callee;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.TrinoException;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.type.Type;
import io.trino.sql.tree.FunctionCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Picks among the scalar overloads that have a call's argument names. It goes by Trino's coercions,
 * so that naming the arguments of a call does not change which overload it runs.
 */
final class NamedOverloads {
  /**
   * An overload that takes the arguments.
   *
   * @param positions for each parameter, the position of its argument
   * @param targets for each argument, the type of its parameter
   */
  record Fit(
      FunctionMetadata overload, Callee callee, List<Integer> positions, List<Type> targets) {}

  private final Caller caller;
  private final FunctionCall call;
  private final List<Type> types;
  private final List<Optional<String>> names;

  NamedOverloads(Caller caller, FunctionCall call, List<Type> types) {
    this.caller = caller;
    this.call = call;
    this.types = types;
    this.names =
        call.getArguments().stream()
            .map(argument -> argument.getName().map(name -> name.getValue().toLowerCase(ROOT)))
            .toList();
  }

  Fit pick(List<FunctionMetadata> overloads) {
    if (names.stream().dropWhile(Optional::isEmpty).anyMatch(Optional::isEmpty)) {
      throw failure(
          INVALID_FUNCTION_ARGUMENT, "a positional argument follows a named one", overloads);
    }
    List<Fit> fits = overloads.stream().flatMap(overload -> fit(overload).stream()).toList();
    if (fits.isEmpty()) {
      throw failure(
          FUNCTION_NOT_FOUND, "no overload takes these arguments without a cast", overloads);
    }
    List<Fit> best = fits.stream().filter(fit -> fit.targets().equals(types)).toList();
    if (best.isEmpty()) {
      best =
          fits.stream()
              .filter(
                  fit -> fits.stream().allMatch(other -> coerce(fit.targets(), other.targets())))
              .toList();
    }
    if (best.size() != 1) {
      throw failure(AMBIGUOUS_FUNCTION_CALL, "the call is ambiguous", overloads);
    }
    return best.getFirst();
  }

  private Optional<Fit> fit(FunctionMetadata overload) {
    Callee callee = requireNonNull(CalleeLookup.of(overload.getFunctionId()));
    List<String> parameters = callee.parameterNames();
    if (parameters.size() != names.size()) {
      return Optional.empty();
    }
    Integer[] positions = new Integer[parameters.size()];
    List<Type> targets = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      int parameter = names.get(i).map(parameters::indexOf).orElse(i);
      if (parameter < 0 || positions[parameter] != null) {
        return Optional.empty();
      }
      positions[parameter] = i;
      targets.add(callee.parameterTypes().get(parameter));
    }
    return coerce(types, targets)
        ? Optional.of(new Fit(overload, callee, Arrays.asList(positions), targets))
        : Optional.empty();
  }

  private boolean coerce(List<Type> from, List<Type> to) {
    return IntStream.range(0, from.size()).allMatch(i -> caller.canCoerce(from.get(i), to.get(i)));
  }

  private TrinoException failure(
      ErrorCodeSupplier code, String problem, List<FunctionMetadata> overloads) {
    return semanticException(
        code,
        call,
        "Cannot call %s(%s): %s. Overloads: %s",
        call.getName(),
        IntStream.range(0, types.size())
            .mapToObj(i -> names.get(i).map(name -> name + " => ").orElse("") + types.get(i))
            .collect(joining(", ")),
        problem,
        overloads.stream()
            .map(overload -> requireNonNull(CalleeLookup.of(overload.getFunctionId())).signature())
            .collect(joining(", ")));
  }
}
