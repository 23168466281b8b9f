package dev.icebergudf.trino.shim;

import io.trino.spi.connector.ConnectorContext;

/** What changed in Trino 478. */
public abstract class ChangedIn478 {
  public static boolean isCoordinator(ConnectorContext context) {
    return context.getCurrentNode().isCoordinator();
  }
}
