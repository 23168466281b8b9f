package dev.icebergudf.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A function's name within a catalog. Letter case is kept, and counts in {@link #equals}.
 *
 * @param namespace the levels of the namespace, outermost first
 * @param name the function's own name
 */
public record FunctionIdentifier(List<String> namespace, String name) {
  public FunctionIdentifier {
    namespace = List.copyOf(namespace);
    Objects.requireNonNull(name, "name");
  }

  /**
   * Reads a name such as {@code fin.eu.vat} or {@code "v1.2".vat}: see {@link DottedNames}.
   *
   * @throws IllegalArgumentException if the text is malformed or has no namespace
   */
  public static FunctionIdentifier parse(String dotted) {
    List<String> levels = DottedNames.parse(dotted);
    int last = levels.size() - 1;
    if (last == 0) {
      throw new IllegalArgumentException(
          "Invalid function name '" + dotted + "': expected namespace.name");
    }
    return new FunctionIdentifier(levels.subList(0, last), levels.get(last));
  }

  /** The namespace's levels followed by the name, as a REST listing spells an identifier. */
  public List<String> levels() {
    List<String> levels = new ArrayList<>(namespace);
    levels.add(name);
    return List.copyOf(levels);
  }

  /** The dotted form that {@link #parse} reads. */
  @Override
  public String toString() {
    return DottedNames.format(levels());
  }
}
