package dev.icebergudf.catalog;

import org.jspecify.annotations.Nullable;

/** The catalog or its token server is unreachable, too slow, overloaded or failing. */
public final class CatalogUnavailableException extends FunctionCatalogException {
  public CatalogUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
