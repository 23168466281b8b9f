package dev.icebergudf.trino;

import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

import dev.icebergudf.cache.FunctionCache;
import dev.icebergudf.rest.RestFunctionCatalog;
import dev.icebergudf.trino.catalog.CallMode;
import dev.icebergudf.trino.catalog.TrinoTypes;
import dev.icebergudf.trino.catalog.UdfCatalog;
import dev.icebergudf.trino.config.IcebergLibraries;
import dev.icebergudf.trino.config.UdfConfig;
import dev.icebergudf.trino.inline.InlineMode;
import dev.icebergudf.trino.inliner.contract.Inliner;
import dev.icebergudf.trino.routine.RoutineMode;
import dev.icebergudf.trino.shim.SpiRelease;
import dev.icebergudf.trino.system.CacheMonitor;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import java.util.Map;
import java.util.Optional;

/** Starts a catalog. It sends no request, so it starts while the function catalog is down. */
final class UdfConnectorFactory implements ConnectorFactory {
  @Override
  public String getName() {
    return Inliner.CONNECTOR_NAME;
  }

  @Override
  public Connector create(String name, Map<String, String> properties, ConnectorContext context) {

    UdfConfig config;
    RestFunctionCatalog client;
    try {
      config = UdfConfig.from(properties);
      ReleaseCheck.INSTANCE.check(name, context.getSpiVersion(), config.inline());
      client =
          RestFunctionCatalog.create(config.rest().clientProperties(), IcebergLibraries.INSTANCE);
    } catch (IllegalArgumentException e) {
      throw new TrinoException(
          CONFIGURATION_INVALID, "Invalid settings for catalog " + name + ": " + e.getMessage(), e);
    }
    boolean coordinator = SpiRelease.isCoordinator(context);
    CallMode mode =
        config.inline() ? InlineMode.start(name, config, coordinator) : new RoutineMode();
    TrinoTypes types = new TrinoTypes(context.getTypeManager());
    UdfCatalog catalog =
        new UdfCatalog(
            name,
            config,
            new FunctionCache(name, client, config.cache()),
            types,
            mode.availability(types),
            context.getSpiVersion());
    // Only a coordinator reads the function catalog, so only it has anything to monitor.
    Optional<CacheMonitor> monitor =
        coordinator ? Optional.of(CacheMonitor.register(name, catalog.cache())) : Optional.empty();
    return new UdfConnector(catalog, mode, monitor);
  }
}
