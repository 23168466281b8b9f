package dev.icebergudf.server.store;

/** A location could be read, and the store that should be there is not. */
public final class NoSuchStoreException extends StoreException {
  public NoSuchStoreException(Object location, String reason) {
    super("There is no store at " + location + ": " + reason);
  }
}
