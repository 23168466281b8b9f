package dev.icebergudf.cache;

import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import java.util.List;

/**
 * Every function of a namespace, in order of name.
 *
 * @param loaded those that could be loaded
 * @param broken those that are listed, but could not be
 */
public record NamespaceFunctions(List<LoadedFunction> loaded, List<Broken> broken) {
  public NamespaceFunctions {
    loaded = List.copyOf(loaded);
    broken = List.copyOf(broken);
  }

  /**
   * A function that could not be loaded.
   *
   * @param identifier its name
   * @param failure what a call of it would throw
   */
  public record Broken(FunctionIdentifier identifier, FunctionCatalogException failure) {}
}
