package dev.icebergudf.cli.translating;

import static java.util.stream.Collectors.toCollection;

import dev.icebergudf.cli.translate.Difference;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A translation, which is written once it has been compared with its original.
 *
 * @param differences those that it has, all of which the author accepts
 */
public record Candidate(Job job, String sql, Set<Difference> differences) {
  /** The names for the {@code accept} of its definition. */
  SortedSet<String> accepted() {
    return differences.stream().map(Difference::toString).collect(toCollection(TreeSet::new));
  }
}
