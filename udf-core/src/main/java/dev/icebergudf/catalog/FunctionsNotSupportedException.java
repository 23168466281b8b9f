package dev.icebergudf.catalog;

/** The catalog works, but does not offer the function endpoints. */
public final class FunctionsNotSupportedException extends FunctionCatalogException {
  public FunctionsNotSupportedException(String message) {
    super(message);
  }
}
