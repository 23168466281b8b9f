package dev.icebergudf.trino;

import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;

import dev.icebergudf.catalog.CatalogUser;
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
  private final Map<Reader, QueryResolver> queries = new ConcurrentHashMap<>();

  UdfMetadata(UdfCatalog catalog) {
    this.catalog = catalog;
  }

  @Override
  public List<String> listSchemaNames(ConnectorSession session) {
    return query(session).view().schemas();
  }

  @Override
  public boolean schemaExists(ConnectorSession session, String schema) {
    return !schema.equals(UdfConnector.SYSTEM_SCHEMA) && query(session).view().hasSchema(schema);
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
    QueryResolver query = query(session);
    return query.view().loadAll(schema).loaded().stream()
        .flatMap(function -> catalog.overloadsOf(function).stream())
        .map(query::offer)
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
    QueryResolver query = query(session);
    return query.isResolving(name)
        ? query.routines(name)
        : query.view().find(name).stream().map(CreateFunctionText::of).toList();
  }

  /** Trino asks this of the overload that it has picked for a call in an expression. */
  @Override
  public FunctionDependencyDeclaration getFunctionDependencies(
      ConnectorSession session, FunctionId id, BoundSignature signature) {
    TrinoOverload picked = ((OverloadId) id).target();
    if (picked.overload().isTableFunction()) {
      throw new TrinoException(
          FUNCTION_NOT_FOUND,
          "%s is a table function, which is called as FROM TABLE(%<s(...))"
              .formatted(picked.overload().name()));
    }
    Optional<TrinoException> unavailability = picked.unavailability();
    if (unavailability.isPresent()) {
      throw unavailability.get();
    }
    return FunctionDependencyDeclaration.NO_DEPENDENCIES;
  }

  @Override
  public void cleanupQuery(ConnectorSession session) {
    queries.keySet().removeIf(reader -> reader.queryId().equals(session.getQueryId()));
  }

  private QueryResolver query(ConnectorSession session) {
    return queries.computeIfAbsent(
        new Reader(session.getQueryId(), catalog.userOf(session)),
        reader -> new QueryResolver(new CatalogView(catalog, catalog.newQuery(reader.user()))));
  }
}
