package dev.icebergudf.server.store;

/** A store, or one function in it, cannot be used as asked. */
public sealed class StoreException extends RuntimeException permits NoSuchStoreException {
  public StoreException(String message) {
    super(message);
  }

  private StoreException(String message, Exception cause) {
    super(message, cause);
  }

  static StoreException damaged(String file, String reason, Exception cause) {
    return new StoreException(file + " is damaged: " + reason, cause);
  }

  public static StoreException notAStore(Object location) {
    return new StoreException(
        "%s is not a store: it holds other files, and no %s".formatted(location, Layout.ROOT_FILE));
  }
}
