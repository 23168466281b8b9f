package dev.icebergudf.catalog;

/** The catalog or its token server did not accept the credentials (HTTP 401 or 419). */
public final class NotAuthenticatedException extends FunctionCatalogException {
  public NotAuthenticatedException(String message) {
    super(message);
  }
}
