package dev.icebergudf.trino;

import io.trino.spi.Plugin;
import io.trino.spi.connector.ConnectorFactory;
import java.util.List;

/** Adds the {@code iceberg_udf} connector to Trino. */
public final class IcebergUdfPlugin implements Plugin {
  @Override
  public Iterable<ConnectorFactory> getConnectorFactories() {
    return List.of(new UdfConnectorFactory());
  }
}
