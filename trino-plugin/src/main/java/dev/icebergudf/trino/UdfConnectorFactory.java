package dev.icebergudf.trino;

import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

import dev.icebergudf.cache.FunctionCache;
import dev.icebergudf.rest.RestFunctionCatalog;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import java.util.Map;

/** Starts a catalog. It sends no request, so it starts while the function catalog is down. */
final class UdfConnectorFactory implements ConnectorFactory {
  @Override
  public String getName() {
    return "iceberg_udf";
  }

  @Override
  public Connector create(String name, Map<String, String> properties, ConnectorContext context) {
    boolean coordinator = context.getCurrentNode().isCoordinator();
    UdfConfig config;
    RestFunctionCatalog client;
    try {
      config = UdfConfig.from(properties);
      if (coordinator && config.inline()) {
        InlinerInstaller.install(name, context.getSpiVersion());
      }
      client = RestFunctionCatalog.create(config.rest().clientProperties());
    } catch (IllegalArgumentException e) {
      throw new TrinoException(
          CONFIGURATION_INVALID, "Invalid settings for catalog " + name + ": " + e.getMessage(), e);
    }
    UdfCatalog catalog =
        new UdfCatalog(
            name,
            config,
            new FunctionCache(name, client, config.cache()),
            new TrinoTypes(context.getTypeManager()),
            context.getSpiVersion());
    return new UdfConnector(catalog, coordinator);
  }
}
