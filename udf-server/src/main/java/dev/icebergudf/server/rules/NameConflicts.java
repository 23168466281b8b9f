package dev.icebergudf.server.rules;

import com.google.common.collect.Comparators;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.text.LetterCase;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Finds functions, and namespaces, that a caller cannot tell apart. Engines fold letter case, and
 * Trino joins a namespace's levels with dots, so that {@code a/b} takes the name of {@code a.b}.
 */
public final class NameConflicts {
  private static final Comparator<Iterable<String>> LEVELS_IN_ANY_CASE =
      Comparators.lexicographical(LetterCase.IGNORED);

  private final Map<List<String>, List<String>> namespaces =
      new TreeMap<>(Comparator.comparing(levels -> String.join(".", levels), LetterCase.IGNORED));
  private final Map<List<String>, List<String>> functions = new TreeMap<>(LEVELS_IN_ANY_CASE);

  /** Takes note of a function, and says what is wrong if it conflicts with an earlier one. */
  public Optional<String> add(FunctionIdentifier function) {
    for (int depth = 1; depth <= function.namespace().size(); depth++) {
      Optional<String> conflict =
          add(namespaces, "namespace", function.namespace().subList(0, depth));
      if (conflict.isPresent()) {
        return conflict;
      }
    }
    return add(functions, "function", function.levels());
  }

  private static Optional<String> add(
      Map<List<String>, List<String>> index, String kind, List<String> name) {
    return Optional.ofNullable(index.putIfAbsent(name, name))
        .filter(earlier -> !earlier.equals(name))
        .map(earlier -> kind + " " + describe(name, earlier));
  }

  private static String describe(List<String> name, List<String> earlier) {
    String relation =
        LEVELS_IN_ANY_CASE.compare(name, earlier) == 0
            ? "differs only in letter case from"
            : "has the same name in Trino, which joins levels with dots, as";
    return String.join(" ", DottedNames.format(name), relation, DottedNames.format(earlier));
  }
}
