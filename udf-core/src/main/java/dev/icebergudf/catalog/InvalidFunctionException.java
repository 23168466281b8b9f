package dev.icebergudf.catalog;

import org.jspecify.annotations.Nullable;

/** A function exists, but its metadata breaks the spec or a limit. */
public final class InvalidFunctionException extends FunctionCatalogException {
  public InvalidFunctionException(
      FunctionIdentifier identifier, String reason, @Nullable Throwable cause) {
    super("Function " + identifier + " has invalid metadata: " + reason, cause);
  }
}
