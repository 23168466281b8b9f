package dev.icebergudf.cli.callers;

import dev.icebergudf.text.LetterCase;
import java.util.List;

/**
 * Where to look for callers besides the store.
 *
 * @param catalogs the names under which engines know the library, or none to count a call in any
 *     catalog
 */
public record SearchScope(List<QuerySource> sources, List<String> catalogs) {
  public static final SearchScope STORE_ONLY = new SearchScope(List.of(), List.of());

  /** Whether a call may be in the library's catalog. */
  boolean covers(Usage usage) {
    return catalogs.isEmpty()
        || usage.catalog().stream()
            .allMatch(name -> catalogs.stream().anyMatch(each -> LetterCase.matches(each, name)));
  }
}
