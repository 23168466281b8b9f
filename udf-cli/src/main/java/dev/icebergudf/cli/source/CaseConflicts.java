package dev.icebergudf.cli.source;

import com.google.common.collect.Comparators;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds functions, and namespaces, that engines cannot tell apart because they fold case. */
public final class CaseConflicts {
  /** Holds two names equal when they differ at most in letter case. */
  public static final Comparator<String> ANY_CASE =
      Comparator.comparing(name -> name.toLowerCase(Locale.ROOT), String.CASE_INSENSITIVE_ORDER);

  private final Map<List<String>, List<String>> namespaces = newIndex();
  private final Map<List<String>, List<String>> functions = newIndex();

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
        .map(
            earlier ->
                "%s %s differs only in letter case from %s"
                    .formatted(kind, DottedNames.format(name), DottedNames.format(earlier)));
  }

  private static Map<List<String>, List<String>> newIndex() {
    return new TreeMap<>(Comparators.<String, String>lexicographical(ANY_CASE));
  }
}
