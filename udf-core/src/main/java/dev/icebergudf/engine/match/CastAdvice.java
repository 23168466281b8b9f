package dev.icebergudf.engine.match;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Says which casts would take a call to an overload. */
record CastAdvice(List<CallArgument> arguments, Function<Type, String> spelling) {
  /**
   * Such as {@code ; write CAST(... AS date) for day}, for each candidate that needs the fewest
   * casts. It is empty if no cast would help.
   */
  String toReach(List<Candidate> candidates, BiPredicate<Candidate, Integer> needsCast) {
    List<List<String>> ways =
        candidates.stream()
            .map(
                each ->
                    each.arguments()
                        .filter(i -> needsCast.test(each, i))
                        .mapToObj(i -> advice(arguments.get(i), each.parameterFor(i)))
                        .toList())
            .filter(casts -> !casts.isEmpty())
            .distinct()
            .toList();
    int fewest = ways.stream().mapToInt(List::size).min().orElse(0);
    return ways.isEmpty()
        ? ""
        : ways.stream()
            .filter(casts -> casts.size() == fewest)
            .map(casts -> String.join(" and ", casts))
            .collect(joining(", or ", "; write ", ""));
  }

  /** A cast goes by position, so it would put the values of reordered fields in the wrong place. */
  private String advice(CallArgument argument, Parameter parameter) {
    boolean reordered =
        argument
            .type()
            .filter(type -> FieldOrder.differsAtAnyDepth(type, parameter.type()))
            .isPresent();
    return (reordered ? "the fields in the order of %s for %s" : "CAST(... AS %s) for %s")
        .formatted(spelling.apply(parameter.type()), parameter.name());
  }
}
