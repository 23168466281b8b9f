package dev.icebergudf.catalog;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A name has no exact match, and more than one in another letter case. */
public final class AmbiguousNameException extends FunctionCatalogException {
  /** Takes the name and its matches, each as a list of levels. */
  public AmbiguousNameException(List<String> name, List<List<String>> matches) {
    super(
        "Name %s is ambiguous: it matches %s, which differ only in letter case"
            .formatted(
                DottedNames.format(name),
                matches.stream().map(DottedNames::format).sorted().collect(joining(" and "))));
  }
}
