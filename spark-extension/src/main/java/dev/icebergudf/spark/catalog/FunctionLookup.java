package dev.icebergudf.spark.catalog;

import dev.icebergudf.cache.QueryFunctions;
import dev.icebergudf.catalog.CatalogUnavailableException;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.text.Printable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one query has looked up, so that it sees one version of each function. */
public final class FunctionLookup {
  private static final Logger LOG = LoggerFactory.getLogger(FunctionLookup.class);

  private final SparkSession session;
  private final CatalogClientPool clients;
  private final Map<String, Catalog> catalogs = new HashMap<>();
  private final Map<QualifiedName, Optional<CatalogFunction>> functions = new HashMap<>();
  private final Set<String> called = new HashSet<>();

  /** A catalog's client, and the answers that it has given to this query. */
  private record Catalog(CatalogClient client, QueryFunctions answers) {}

  public FunctionLookup(SparkSession session, CatalogClientPool clients) {
    this.session = session;
    this.clients = clients;
  }

  public Optional<CatalogFunction> find(QualifiedName name) {
    return functions.computeIfAbsent(name, this::load);
  }

  /**
   * Notes that the query calls a function, and the first time logs a warning if it is deprecated.
   */
  public void noteCall(CatalogFunction function) {
    if (called.add(function.name())) {
      function
          .labels()
          .warning(function.loaded().identifier())
          .ifPresent(warning -> LOG.warn("The function {}", Printable.line(warning)));
    }
  }

  public List<FunctionIdentifier> list(String catalog, List<String> namespace) {
    return catalog(catalog).answers().list(namespace);
  }

  /** Why a catalog can have no functions at all, if that is so. */
  public Optional<String> whyNoFunctions(String catalog) {
    return catalog(catalog).answers().whyNoFunctions();
  }

  /**
   * Whether a statement that Spark can answer alone should look for functions in a catalog. If
   * nobody has configured them, and we cannot even get in to ask if it has any, it must work as
   * without us.
   */
  public boolean isWorthAsking(String catalog) {
    try {
      return !new SessionCatalogs(session).settings(catalog).own().isEmpty()
          || whyNoFunctions(catalog).isEmpty();
    } catch (CatalogUnavailableException e) {
      throw e;
    } catch (FunctionCatalogException e) {
      LOG.warn(
          "Leaving out the SQL functions of catalog {}, if it has any: {}",
          catalog,
          e.getMessage());
      return false;
    }
  }

  /** Makes later queries load a function, and its namespace's listing, again. */
  public void invalidate(QualifiedName name) {
    catalog(name.catalog()).client().functions().invalidate(name.identifier());
  }

  private Optional<CatalogFunction> load(QualifiedName name) {
    Catalog catalog = catalog(name.catalog());
    return catalog
        .answers()
        .find(name.identifier())
        .map(loaded -> CatalogFunction.of(catalog.client(), loaded));
  }

  private Catalog catalog(String name) {
    return catalogs.computeIfAbsent(
        name,
        key -> {
          CatalogClient client = clients.get(new SessionCatalogs(session).settings(name));
          return new Catalog(client, client.functions().newQuery());
        });
  }
}
