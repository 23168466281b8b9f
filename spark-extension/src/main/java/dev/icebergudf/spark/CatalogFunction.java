package dev.icebergudf.spark;

import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.resolve.Overload;
import java.util.List;

/**
 * A function that a name was found to mean.
 *
 * @param name its full name, in the catalog's letter case
 */
record CatalogFunction(
    String name, FunctionSource source, LoadedFunction loaded, List<Overload> overloads) {
  static CatalogFunction of(FunctionSource source, LoadedFunction loaded) {
    return new CatalogFunction(
        source.catalog() + "." + loaded.identifier(),
        source,
        loaded,
        Overload.allOf(source.catalog(), loaded, source.resolution()));
  }

  /** The cache gives the same instance for as long as a function is unchanged. */
  @SuppressWarnings("ReferenceEquality")
  boolean isSameVersionAs(CatalogFunction other) {
    return loaded == other.loaded;
  }
}
