package dev.icebergudf.engine.match;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.text.LetterCase;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Gives each argument of a call its parameter, by position or by name, or says why it cannot. */
final class ArgumentNames {
  private static final int NONE = -1;

  private final List<Optional<String>> names;

  ArgumentNames(List<CallArgument> arguments) {
    this.names = arguments.stream().map(CallArgument::name).toList();
  }

  /** What is wrong with the call, whichever function it names. */
  Optional<String> malformation() {
    Set<String> seen = new TreeSet<>(LetterCase.IGNORED);
    for (Optional<String> name : names) {
      if (name.isEmpty() && !seen.isEmpty()) {
        return Optional.of("an argument without a name follows a named one");
      }
      if (name.isPresent() && !seen.add(name.get())) {
        return Optional.of("the argument " + name.get() + " is given twice");
      }
    }
    return Optional.empty();
  }

  /** For each argument, the position of its parameter, if they pair off. */
  Optional<List<Integer>> bind(Definition definition) {
    if (definition.parameters().size() != names.size()) {
      return Optional.empty();
    }
    List<Integer> positions = positions(definition);
    return positions.contains(NONE) || Set.copyOf(positions).size() < positions.size()
        ? Optional.empty()
        : Optional.of(positions);
  }

  /** Why none of some definitions binds, as told of the one that comes closest. */
  String mismatch(List<Definition> definitions) {
    List<String> given = names.stream().flatMap(Optional::stream).toList();
    for (String name : given) {
      if (definitions.stream().allMatch(each -> positionOf(name, each) == NONE)) {
        return "it has no parameter named " + name;
      }
    }
    Optional<Definition> closest =
        definitions.stream()
            .filter(each -> !positions(each).contains(NONE))
            .min(Comparator.comparingInt(each -> each.parameters().size()));
    if (closest.isPresent()) {
      return mismatch(closest.get());
    }
    if (given.size() > 1 && definitions.stream().noneMatch(each -> hasAll(given, each))) {
      return "no one overload has the parameters " + String.join(" and ", given);
    }
    return "no overload takes " + names.size() + (names.size() == 1 ? " argument" : " arguments");
  }

  private String mismatch(Definition definition) {
    List<Parameter> parameters = definition.parameters();
    List<Integer> positions = positions(definition);
    for (int position : positions) {
      if (positions.indexOf(position) != positions.lastIndexOf(position)) {
        return "the argument %s is given twice, by position and by name"
            .formatted(parameters.get(position).name());
      }
    }
    return IntStream.range(0, parameters.size())
        .filter(position -> !positions.contains(position))
        .mapToObj(position -> parameters.get(position).name())
        .collect(joining(" or ", "no argument is given for ", ""));
  }

  private List<Integer> positions(Definition definition) {
    int count = definition.parameters().size();
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                names.get(i).map(name -> positionOf(name, definition)).orElse(i < count ? i : NONE))
        .toList();
  }

  private static boolean hasAll(List<String> names, Definition definition) {
    return names.stream().allMatch(name -> positionOf(name, definition) != NONE);
  }

  private static int positionOf(String name, Definition definition) {
    return Iterables.indexOf(
        definition.parameters(), parameter -> LetterCase.matches(parameter.name(), name));
  }
}
