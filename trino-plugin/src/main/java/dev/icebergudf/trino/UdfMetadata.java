package dev.icebergudf.trino;

import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;

import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.trino.catalog.CallLog;
import dev.icebergudf.trino.catalog.CallMode;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.catalog.UdfCatalog;
import dev.icebergudf.trino.routine.DeprecatedRoutine;
import dev.icebergudf.trino.system.CreateFunctionText;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.FunctionDependencyDeclaration;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.SchemaFunctionName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One transaction's view of the catalog. What it holds for a query is dropped when that ends. */
final class UdfMetadata implements ConnectorMetadata {
  private record Reader(String queryId, Optional<CatalogUser> user) {}

  private final UdfCatalog catalog;
  private final CallMode mode;
  private final Map<Reader, CallMode.Offers> queries = new ConcurrentHashMap<>();

  UdfMetadata(UdfCatalog catalog, CallMode mode) {
    this.catalog = catalog;
    this.mode = mode;
  }

  @Override
  public List<String> listSchemaNames(ConnectorSession session) {
    return query(session).snapshot().schemas();
  }

  @Override
  public boolean schemaExists(ConnectorSession session, String schema) {
    return !schema.equals(UdfCatalog.SYSTEM_SCHEMA) && query(session).snapshot().hasSchema(schema);
  }

  @Override
  public @Nullable ConnectorTableHandle getTableHandle(
      ConnectorSession session,
      SchemaTableName table,
      Optional<ConnectorTableVersion> start,
      Optional<ConnectorTableVersion> end) {
    return null;
  }

  @Override
  public Collection<FunctionMetadata> listFunctions(ConnectorSession session, String schema) {
    return query(session).snapshot().loadAll(schema).loaded().stream()
        .flatMap(function -> catalog.overloadsOf(function).stream())
        .map(TrinoOverload::toMetadata)
        .toList();
  }

  @Override
  public Collection<FunctionMetadata> getFunctions(
      ConnectorSession session, SchemaFunctionName name) {
    return query(session).signatures(name);
  }

  /**
   * Trino asks this both to resolve a call and for SHOW CREATE FUNCTION. Only for a call has it
   * asked {@link #getFunctions} first, so only then does it get a routine, which may be secure.
   */
  @Override
  public Collection<LanguageFunction> getLanguageFunctions(
      ConnectorSession session, SchemaFunctionName name) {
    CallMode.Offers query = query(session);
    return query
        .routines(name)
        .orElseGet(() -> query.snapshot().find(name).stream().map(CreateFunctionText::of).toList());
  }

  /**
   * Trino asks this of a signature that it has picked itself. Without the inliner, that overload is
   * one that warns or cannot run. With it, the call is of a form that the inliner has passed over.
   */
  @Override
  public FunctionDependencyDeclaration getFunctionDependencies(
      ConnectorSession session, FunctionId id, BoundSignature signature) {
    if (!(id instanceof TrinoOverload picked)) {
      return DeprecatedRoutine.from(id).orElseThrow().dependencies(signature);
    }
    if (picked.overload().isTableFunction()) {
      throw new TrinoException(
          FUNCTION_NOT_FOUND,
          "%s is a table function, which is called as FROM TABLE(%<s(...))"
              .formatted(picked.overload().name()));
    }
    throw picked
        .unavailability()
        .orElseGet(
            () ->
                new TrinoException(
                    NOT_SUPPORTED,
                    "%s is a scalar function, which takes no DISTINCT, FILTER, ORDER BY or OVER"
                        .formatted(picked.overload().name())));
  }

  @Override
  public void cleanupQuery(ConnectorSession session) {
    queries.forEach(
        (reader, query) -> {
          if (reader.queryId().equals(session.getQueryId())) {
            queries.remove(reader);
            query.close();
          }
        });
  }

  private CallMode.Offers query(ConnectorSession session) {
    return queries.computeIfAbsent(
        new Reader(session.getQueryId(), catalog.userOf(session)),
        reader ->
            mode.offersIn(
                new CatalogSnapshot(catalog, reader.user()),
                new CallLog(reader.queryId()),
                session.getLocale()));
  }
}
