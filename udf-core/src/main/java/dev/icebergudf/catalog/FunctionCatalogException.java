package dev.icebergudf.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A catalog could not give what was asked. The message names the cause, holds no secret, and is fit
 * to show to a user. Thrown as it is for an answer that breaks the protocol; subclasses mark the
 * failures that callers treat differently.
 */
public class FunctionCatalogException extends RuntimeException {
  public FunctionCatalogException(String message) {
    super(message);
  }

  public FunctionCatalogException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
