package dev.icebergudf.catalog;

/** The catalog said that it has no function of this name. */
public final class NoSuchFunctionException extends FunctionCatalogException {
  public NoSuchFunctionException(FunctionIdentifier identifier) {
    super("Function " + identifier + " does not exist");
  }
}
