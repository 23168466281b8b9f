package dev.icebergudf.trino;

import dev.icebergudf.cache.FunctionCache;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.procedure.Procedure;
import io.trino.spi.transaction.IsolationLevel;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A catalog that has functions, and no tables but the one that lists them. */
final class UdfConnector implements Connector {
  static final String SYSTEM_SCHEMA = "system";

  private enum Transaction implements ConnectorTransactionHandle {
    INSTANCE
  }

  private final UdfCatalog catalog;
  private final Optional<CacheMonitor> monitor;

  /** Only a coordinator reads the function catalog, so only it has anything to monitor. */
  UdfConnector(UdfCatalog catalog, boolean coordinator) {
    this.catalog = catalog;
    this.monitor =
        coordinator
            ? Optional.of(CacheMonitor.register(catalog.name(), catalog.cache()))
            : Optional.empty();
  }

  @Override
  public ConnectorTransactionHandle beginTransaction(
      IsolationLevel isolationLevel, boolean readOnly, boolean autoCommit) {
    return Transaction.INSTANCE;
  }

  @Override
  public ConnectorMetadata getMetadata(
      ConnectorSession session, ConnectorTransactionHandle transaction) {
    return new UdfMetadata(catalog);
  }

  @Override
  public Set<SystemTable> getSystemTables() {
    return Set.of(new FunctionsTable(catalog));
  }

  @Override
  public Set<Procedure> getProcedures() {
    return Set.of(new Procedure(SYSTEM_SCHEMA, "flush_cache", List.of(), flushCache()));
  }

  @Override
  public void shutdown() {
    monitor.ifPresent(CacheMonitor::unregister);
    catalog.cache().close();
  }

  /** The SPI takes a procedure only as a method handle. */
  private MethodHandle flushCache() {
    try {
      return MethodHandles.lookup()
          .findVirtual(FunctionCache.class, "invalidateAll", MethodType.methodType(void.class))
          .bindTo(catalog.cache());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
