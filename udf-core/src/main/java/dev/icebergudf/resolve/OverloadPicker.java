package dev.icebergudf.resolve;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.ResolutionException.Reason;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Picks the overload that a call means: an exact match, else the nearest safe widening. Dialects
 * play no part, so a missing body never sends a call to another overload.
 */
public final class OverloadPicker {
  /** For an engine that has a type of its own for {@code uuid}. */
  public static final OverloadPicker WITH_UUID_TYPE = new OverloadPicker(new Widening(false));

  /** For an engine that holds a {@code uuid} in a string. */
  public static final OverloadPicker WITH_UUID_AS_STRING = new OverloadPicker(new Widening(true));

  private final Widening widening;

  private OverloadPicker(Widening widening) {
    this.widening = widening;
  }

  /** An overload that fits, with its parameter type and that type's distance for each argument. */
  private record Fit(BoundCall call, List<Type> types, List<Integer> distances) {}

  /**
   * Picks among the overloads of one function.
   *
   * @param name the function's name, for messages
   * @param wanted whether the call stands in an expression or in a FROM clause
   * @throws ResolutionException listing the signatures, if none fits or no one fits best
   */
  public BoundCall pick(
      String name, List<Overload> overloads, FunctionType wanted, List<Argument> arguments) {
    List<Overload> candidates =
        overloads.stream().filter(each -> each.definition().functionType() == wanted).toList();
    if (candidates.isEmpty() && !overloads.isEmpty()) {
      String problem =
          switch (wanted) {
            case UDF -> "it is a table function, which belongs in a FROM clause";
            case UDTF -> "it is a scalar function, which belongs in an expression";
          };
      throw failure(Reason.NO_MATCHING_OVERLOAD, name, arguments, problem, overloads);
    }
    for (int i = 1; i < arguments.size(); i++) {
      if (arguments.get(i - 1).name().isPresent() && arguments.get(i).name().isEmpty()) {
        String problem = "an argument without a name follows a named one";
        throw failure(Reason.NO_MATCHING_OVERLOAD, name, arguments, problem, candidates);
      }
    }
    List<Fit> fits = candidates.stream().flatMap(each -> fit(each, arguments).stream()).toList();
    if (fits.isEmpty()) {
      String problem = "no overload takes these arguments without a cast";
      throw failure(Reason.NO_MATCHING_OVERLOAD, name, arguments, problem, candidates);
    }
    List<Fit> best =
        fits.stream()
            .filter(fit -> fits.stream().allMatch(other -> isAtLeastAsNear(fit, other)))
            .toList();
    if (best.size() != 1) {
      String problem = "the call is ambiguous, and needs a cast";
      List<Overload> tied = fits.stream().map(fit -> fit.call().overload()).toList();
      throw failure(Reason.AMBIGUOUS_OVERLOAD, name, arguments, problem, tied);
    }
    return best.get(0).call();
  }

  private Optional<Fit> fit(Overload overload, List<Argument> arguments) {
    List<Parameter> parameters = overload.parameters();
    if (parameters.size() != arguments.size()) {
      return Optional.empty();
    }
    Integer[] argumentIndexes = new Integer[arguments.size()];
    List<Type> types = new ArrayList<>();
    List<Integer> distances = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Argument argument = arguments.get(i);
      int position = argument.name().map(name -> positionOf(name, parameters)).orElse(i);
      if (position < 0 || argumentIndexes[position] != null || argument.type().isEmpty()) {
        return Optional.empty();
      }
      Type type = parameters.get(position).type();
      OptionalInt distance = widening.distance(argument.type().get(), type);
      if (distance.isEmpty()) {
        return Optional.empty();
      }
      argumentIndexes[position] = i;
      types.add(type);
      distances.add(distance.getAsInt());
    }
    return Optional.of(
        new Fit(new BoundCall(overload, Arrays.asList(argumentIndexes)), types, distances));
  }

  private static int positionOf(String name, List<Parameter> parameters) {
    return IntStream.range(0, parameters.size())
        .filter(i -> parameters.get(i).name().equalsIgnoreCase(name))
        .findFirst()
        .orElse(-1);
  }

  /** At one distance, as two decimals are or any two types from NULL, the narrower is nearer. */
  private boolean isAtLeastAsNear(Fit one, Fit other) {
    for (int i = 0; i < one.types().size(); i++) {
      int order = Integer.compare(one.distances().get(i), other.distances().get(i));
      if (order > 0
          || (order == 0
              && widening.distance(one.types().get(i), other.types().get(i)).isEmpty())) {
        return false;
      }
    }
    return true;
  }

  private static ResolutionException failure(
      Reason reason, String name, List<Argument> arguments, String problem, List<Overload> listed) {
    String call = arguments.stream().map(Argument::toString).collect(joining(", ", "(", ")"));
    String signatures =
        listed.isEmpty() ? "none" : listed.stream().map(Overload::signature).collect(joining(", "));
    return new ResolutionException(
        reason, "Cannot call " + name + call + ": " + problem + ". Overloads: " + signatures, null);
  }
}
