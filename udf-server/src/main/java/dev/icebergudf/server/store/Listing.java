package dev.icebergudf.server.store;

import com.google.common.collect.ImmutableSortedMap;
import dev.icebergudf.catalog.FunctionIdentifier;
import java.util.List;

/**
 * What one namespace holds. Each key is the name of the entry's folder, which gives it a place in
 * the order that no later change moves.
 *
 * @param exists whether a function was ever published in the namespace or below it
 * @param functions those that are not dropped
 */
public record Listing(
    boolean exists,
    ImmutableSortedMap<String, List<String>> namespaces,
    ImmutableSortedMap<String, FunctionIdentifier> functions) {
  public static final Listing NONE =
      new Listing(false, ImmutableSortedMap.of(), ImmutableSortedMap.of());
}
