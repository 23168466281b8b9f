package dev.icebergudf.rest;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.icebergudf.catalog.FunctionCatalogException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks a paged listing as it is read, and refuses one that would never end. */
final class Pages extends AbstractIterator<List<String>> {
  private static final int MAX_ENTRIES = 1_000_000;
  private static final int MAX_EMPTY_PAGES_IN_A_ROW = 1_000;

  record Page(List<List<String>> entries, Optional<String> nextToken) {
    static final Page NONE = new Page(List.of(), Optional.empty());
  }

  private final String what;
  private final Function<String, Page> fetch;
  private final Set<HashCode> usedTokens = new HashSet<>();

  /** The empty token asks for the first page, and tells the server that it may page. */
  private Optional<String> nextToken = Optional.of("");

  private Iterator<List<String>> page = Collections.emptyIterator();
  private int entries;

  private Pages(String what, Function<String, Page> fetch) {
    this.what = what;
    this.fetch = fetch;
  }

  static Stream<List<String>> stream(String what, Function<String, Page> fetch) {
    return Streams.stream(new Pages(what, fetch));
  }

  @Override
  protected @Nullable List<String> computeNext() {
    for (int emptyPages = 0; !page.hasNext(); emptyPages++) {
      if (nextToken.isEmpty()) {
        return endOfData();
      }
      if (emptyPages > MAX_EMPTY_PAGES_IN_A_ROW) {
        throw endless("has more than " + MAX_EMPTY_PAGES_IN_A_ROW + " empty pages in a row");
      }
      turn(nextToken.get());
    }
    return page.next();
  }

  private void turn(String token) {
    if (!usedTokens.add(Hashing.sha256().hashUnencodedChars(token))) {
      throw endless("repeats a page token");
    }
    Page next = fetch.apply(token);
    entries += next.entries().size();
    if (entries > MAX_ENTRIES) {
      throw endless("has more than " + MAX_ENTRIES + " entries");
    }
    page = next.entries().iterator();
    nextToken = next.nextToken();
  }

  private FunctionCatalogException endless(String reason) {
    return new FunctionCatalogException("The catalog's listing of " + what + " " + reason);
  }
}
