package dev.icebergudf.catalog;

/** The catalog knows the caller, and denies the request (HTTP 403). */
public final class ForbiddenException extends FunctionCatalogException {
  public ForbiddenException(String message) {
    super(message);
  }
}
