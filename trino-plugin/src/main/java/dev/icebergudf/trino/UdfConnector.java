package dev.icebergudf.trino;

import dev.icebergudf.trino.catalog.CallMode;
import dev.icebergudf.trino.catalog.UdfCatalog;
import dev.icebergudf.trino.runtime.RuntimeFunctionProvider;
import dev.icebergudf.trino.system.CacheMonitor;
import dev.icebergudf.trino.system.FlushCacheProcedure;
import dev.icebergudf.trino.system.FunctionsTable;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.function.FunctionProvider;
import io.trino.spi.procedure.Procedure;
import io.trino.spi.transaction.IsolationLevel;
import java.util.Optional;
import java.util.Set;

/** A catalog that has functions, and no tables but the one that lists them. */
record UdfConnector(UdfCatalog catalog, CallMode mode, Optional<CacheMonitor> monitor)
    implements Connector {

  private enum Transaction implements ConnectorTransactionHandle {
    INSTANCE
  }

  @Override
  public ConnectorTransactionHandle beginTransaction(
      IsolationLevel isolationLevel, boolean readOnly, boolean autoCommit) {
    return Transaction.INSTANCE;
  }

  @Override
  public ConnectorMetadata getMetadata(
      ConnectorSession session, ConnectorTransactionHandle transaction) {
    return new UdfMetadata(catalog, mode);
  }

  @Override
  public Set<SystemTable> getSystemTables() {
    return Set.of(new FunctionsTable(catalog));
  }

  @Override
  public Set<Procedure> getProcedures() {
    return Set.of(FlushCacheProcedure.of(catalog.cache()));
  }

  @Override
  public Optional<FunctionProvider> getFunctionProvider() {
    return Optional.of(new RuntimeFunctionProvider());
  }

  @Override
  public void shutdown() {
    monitor.ifPresent(CacheMonitor::unregister);
    mode.close();
    catalog.cache().close();
  }
}
