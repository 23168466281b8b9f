package dev.icebergudf.trino.shim;

import io.trino.spi.connector.ConnectorContext;

/** What changed in Trino 478, as it was before. */
public abstract class ChangedIn478 {
  public static boolean isCoordinator(ConnectorContext context) {
    return context.getNodeManager().getCurrentNode().isCoordinator();
  }
}
