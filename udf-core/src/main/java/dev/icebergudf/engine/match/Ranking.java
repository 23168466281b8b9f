package dev.icebergudf.engine.match;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.types.PrimitiveType;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the best of several overloads that all take the arguments of a call. */
final class Ranking {
  private final List<CallArgument> arguments;
  private final Widening widening;

  Ranking(List<CallArgument> arguments, Widening widening) {
    this.arguments = arguments;
    this.widening = widening;
  }

  /** The one that is nearest in every argument, or else the most specific. */
  Optional<Fit> best(List<Fit> fits) {
    return only(nearest(fits, argument -> true)).or(() -> mostSpecific(fits));
  }

  /**
   * The one whose every parameter would pass as those of the others. Where a NULL leaves that open,
   * the other arguments decide, and overloads that would all return the same NULL are as one.
   */
  private Optional<Fit> mostSpecific(List<Fit> fits) {
    List<Fit> specific = undominated(fits, Ranking::isAsSpecific);
    if (specific.size() == 1 || IntStream.range(0, arguments.size()).noneMatch(this::isNull)) {
      return only(specific);
    }
    List<Fit> nearest = nearest(fits, argument -> !isNull(argument));
    return only(nearest).or(() -> anyIfAlike(nearest)).or(() -> anyIfAlike(specific));
  }

  /** Those that no other is nearer than, which are the ones to choose between in a tie. */
  List<Fit> contenders(List<Fit> fits) {
    return undominated(fits, (one, other) -> isAsNear(one, other, argument -> true));
  }

  private List<Fit> nearest(List<Fit> fits, IntPredicate counted) {
    return fits.stream()
        .filter(fit -> fits.stream().allMatch(other -> isAsNear(fit, other, counted)))
        .toList();
  }

  /** At one distance, as two decimals are or any two types from NULL, the narrower is nearer. */
  private boolean isAsNear(Fit one, Fit other, IntPredicate counted) {
    return one.candidate()
        .arguments()
        .filter(counted)
        .allMatch(
            i -> {
              int order =
                  Passage.NEAREST_FIRST.compare(one.passages().get(i), other.passages().get(i));
              return order < 0
                  || (order == 0
                      && widening.allows(one.candidate().typeFor(i), other.candidate().typeFor(i)));
            });
  }

  private static boolean isAsSpecific(Fit one, Fit other) {
    return one.candidate()
        .arguments()
        .allMatch(
            i ->
                Widening.SPECIFICITY.allows(
                    one.candidate().typeFor(i), other.candidate().typeFor(i)));
  }

  private static List<Fit> undominated(List<Fit> fits, BiPredicate<Fit, Fit> isAsGood) {
    return fits.stream()
        .filter(
            fit ->
                fits.stream()
                    .noneMatch(other -> isAsGood.test(other, fit) && !isAsGood.test(fit, other)))
        .toList();
  }

  private static Optional<Fit> anyIfAlike(List<Fit> fits) {
    List<Definition> definitions = fits.stream().map(fit -> fit.candidate().definition()).toList();
    boolean alike =
        definitions.stream()
            .allMatch(
                each ->
                    each.currentVersion().onNullInput() == OnNullInput.RETURN_NULL
                        && each.returnType().equals(definitions.get(0).returnType()));
    return alike ? fits.stream().findFirst() : Optional.empty();
  }

  private boolean isNull(int argument) {
    return arguments.get(argument).type().equals(Optional.of(PrimitiveType.UNKNOWN));
  }

  private static Optional<Fit> only(List<Fit> fits) {
    return fits.size() == 1 ? Optional.of(fits.get(0)) : Optional.empty();
  }
}
