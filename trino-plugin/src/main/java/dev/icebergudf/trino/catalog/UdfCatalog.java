package dev.icebergudf.trino.catalog;

import static java.util.Locale.ROOT;

import dev.icebergudf.cache.FunctionCache;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.engine.Availability;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.config.UdfConfig;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.SchemaFunctionName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What all queries of one catalog share, and how its names map to Trino's. */
public record UdfCatalog(
    String name,
    UdfConfig config,
    FunctionCache cache,
    TrinoTypes types,
    Availability availability,
    String trinoVersion) {
  /** Where the connector's own table and procedure are. */
  public static final String SYSTEM_SCHEMA = "system";

  /** On whose behalf a session reads the catalog, if not the catalog's own. */
  public Optional<CatalogUser> userOf(ConnectorSession session) {
    if (!config.rest().perUser()) {
      return Optional.empty();
    }
    return Optional.of(
        new CatalogUser(
            session.getUser(),
            session.getIdentity().getExtraCredentials(),
            Map.of(
                "iss", trinoVersion,
                "user", session.getUser(),
                "source", session.getSource().orElse(""),
                "trinoCatalog", name,
                "trinoVersion", trinoVersion)));
  }

  public List<TrinoOverload> overloadsOf(LoadedFunction function) {
    return Overload.allOf(name, function, config.resolution()).stream()
        .map(overload -> new TrinoOverload(overload, this))
        .toList();
  }

  /**
   * The namespace that a schema's name spells. Access rules go by that name, so a namespace has
   * only the one spelling that {@link #schemaOf} gives.
   */
  Optional<List<String>> namespaceOf(String schema) {
    return config.rest().nestedNamespaces()
        ? SchemaNames.parse(schema)
        : Optional.of(List.of(schema));
  }

  String schemaOf(List<String> namespace) {
    return spellingOf(namespace).toLowerCase(ROOT);
  }

  /** The schema's name in the catalog's own letter case. */
  public String spellingOf(List<String> namespace) {
    boolean plain = !config.rest().nestedNamespaces() && namespace.size() == 1;
    return plain ? namespace.getFirst() : SchemaNames.format(namespace);
  }

  public SchemaFunctionName nameOf(FunctionIdentifier function) {
    return new SchemaFunctionName(schemaOf(function.namespace()), function.name());
  }
}
