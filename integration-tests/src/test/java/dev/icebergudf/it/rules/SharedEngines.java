package dev.icebergudf.it.rules;

import org.junit.jupiter.api.extension.ExtensionContext;

/** The engines of this package, for a later suite that starts an engine of its own. */
public final class SharedEngines {
  private SharedEngines() {}

  /** Stops them if they are running, so that no more than two engines ever run at once. */
  public static void stop(ExtensionContext context) {
    ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    Platform platform = store.remove(Platform.class, Platform.class);
    if (platform != null) {
      platform.close();
    }
  }
}
