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
record Ranking(List<CallArgument> arguments, Widening widening) {
  /** The one that is nearest in every argument, or else the most specific. */
  Optional<ApplicableCandidate> best(List<ApplicableCandidate> candidates) {
    return only(nearest(candidates, argument -> true)).or(() -> mostSpecific(candidates));
  }

  /**
   * The one whose every parameter would pass as those of the others. Where a NULL leaves that open,
   * the other arguments decide, and overloads that would all return the same NULL are as one.
   */
  private Optional<ApplicableCandidate> mostSpecific(List<ApplicableCandidate> candidates) {
    List<ApplicableCandidate> specific = undominated(candidates, Ranking::isAsSpecific);
    if (specific.size() == 1 || IntStream.range(0, arguments.size()).noneMatch(this::isNull)) {
      return only(specific);
    }
    List<ApplicableCandidate> nearest = nearest(candidates, argument -> !isNull(argument));
    return only(nearest).or(() -> anyIfAlike(nearest)).or(() -> anyIfAlike(specific));
  }

  /** Those that no other is nearer than, which are the ones to choose between in a tie. */
  List<ApplicableCandidate> contenders(List<ApplicableCandidate> candidates) {
    return undominated(candidates, (one, other) -> isAsNear(one, other, argument -> true));
  }

  private List<ApplicableCandidate> nearest(
      List<ApplicableCandidate> candidates, IntPredicate counted) {
    return candidates.stream()
        .filter(each -> candidates.stream().allMatch(other -> isAsNear(each, other, counted)))
        .toList();
  }

  /** At one distance, as two decimals are or any two types from NULL, the narrower is nearer. */
  private boolean isAsNear(
      ApplicableCandidate one, ApplicableCandidate other, IntPredicate counted) {
    return one.candidate()
        .arguments()
        .filter(counted)
        .allMatch(
            i -> {
              int order =
                  Coercion.NEAREST_FIRST.compare(one.coercions().get(i), other.coercions().get(i));
              return order < 0
                  || (order == 0
                      && widening.allows(one.candidate().typeFor(i), other.candidate().typeFor(i)));
            });
  }

  private static boolean isAsSpecific(ApplicableCandidate one, ApplicableCandidate other) {
    return one.candidate()
        .arguments()
        .allMatch(
            i ->
                Widening.SPECIFICITY.allows(
                    one.candidate().typeFor(i), other.candidate().typeFor(i)));
  }

  private static List<ApplicableCandidate> undominated(
      List<ApplicableCandidate> candidates,
      BiPredicate<ApplicableCandidate, ApplicableCandidate> isAsGood) {
    return candidates.stream()
        .filter(
            each ->
                candidates.stream()
                    .noneMatch(other -> isAsGood.test(other, each) && !isAsGood.test(each, other)))
        .toList();
  }

  private static Optional<ApplicableCandidate> anyIfAlike(List<ApplicableCandidate> candidates) {
    List<Definition> definitions =
        candidates.stream().map(each -> each.candidate().definition()).toList();
    boolean alike =
        definitions.stream()
            .allMatch(
                each ->
                    each.currentVersion().onNullInput() == OnNullInput.RETURN_NULL
                        && each.returnType().equals(definitions.get(0).returnType()));
    return alike ? candidates.stream().findFirst() : Optional.empty();
  }

  private boolean isNull(int argument) {
    return arguments.get(argument).type().equals(Optional.of(PrimitiveType.UNKNOWN));
  }

  private static Optional<ApplicableCandidate> only(List<ApplicableCandidate> candidates) {
    return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
  }
}
