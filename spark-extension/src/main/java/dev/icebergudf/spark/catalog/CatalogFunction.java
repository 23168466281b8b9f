package dev.icebergudf.spark.catalog;

import dev.icebergudf.catalog.FunctionLabels;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.resolve.Overload;
import java.util.List;

/**
 * A function that a name was found to mean.
 *
 * @param name its full name, in the catalog's letter case
 */
public record CatalogFunction(String name, LoadedFunction loaded, List<Overload> overloads) {
  static CatalogFunction of(CatalogClient client, LoadedFunction loaded) {
    return new CatalogFunction(
        client.catalog() + "." + loaded.identifier(),
        loaded,
        Overload.allOf(client.catalog(), loaded, client.resolution()));
  }

  public FunctionLabels labels() {
    return FunctionLabels.of(loaded.metadata());
  }

  /**
   * A client gives the same instance for as long as a function is unchanged, and no other client
   * does.
   */
  @SuppressWarnings("ReferenceEquality")
  public boolean isSameVersionAs(CatalogFunction other) {
    return loaded == other.loaded;
  }
}
