package dev.icebergudf.trino.catalog;

import static io.trino.spi.StandardErrorCode.AMBIGUOUS_NAME;
import static java.util.Locale.ROOT;

import dev.icebergudf.cache.NamespaceFunctions;
import dev.icebergudf.cache.QueryFunctions;
import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.trino.shim.SpiRelease;
import io.trino.spi.TrinoException;
import io.trino.spi.function.SchemaFunctionName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The catalog as one query sees it, by Trino's names and with Trino's errors. */
public final class CatalogSnapshot {
  private static final NamespaceFunctions NONE = new NamespaceFunctions(List.of(), List.of());

  private final UdfCatalog catalog;
  private final QueryFunctions functions;
  private final Map<SchemaFunctionName, List<TrinoOverload>> found = new ConcurrentHashMap<>();

  public CatalogSnapshot(UdfCatalog catalog, Optional<CatalogUser> user) {
    this.catalog = catalog;
    this.functions = user.map(catalog.cache()::newQuery).orElseGet(catalog.cache()::newQuery);
  }

  public UdfCatalog catalog() {
    return catalog;
  }

  /** A function's overloads, or none if it does not exist. */
  public List<TrinoOverload> find(SchemaFunctionName name) {
    return found.computeIfAbsent(name, absent -> UdfErrorCode.translating(() -> load(name)));
  }

  /**
   * Refuses a call that spells a name as another function has it. Trino and its access rules know a
   * name only in lower case, so {@code VAT} would run {@code vat}.
   */
  public void checkSpelling(SchemaFunctionName name, String schema, String function) {
    List<TrinoOverload> overloads = find(name);
    if (overloads.isEmpty()) {
      return;
    }
    FunctionIdentifier lowerCase = overloads.getFirst().overload().identifier();
    catalog
        .namespaceOf(schema)
        .map(namespace -> new FunctionIdentifier(namespace, function))
        .filter(spelled -> !spelled.equals(lowerCase))
        .flatMap(spelled -> UdfErrorCode.translating(() -> functions.find(spelled)))
        .filter(meant -> !meant.identifier().equals(lowerCase))
        .ifPresent(
            meant -> {
              throw new TrinoException(
                  AMBIGUOUS_NAME,
                  "Trino cannot tell the function %s from %s, since it has names in lower case; rename one of them"
                      .formatted(meant.identifier(), lowerCase));
            });
  }

  /**
   * As {@link #checkSpelling}, where the spelling is not known. A name in upper case finds any
   * other function that matches, or is ambiguous.
   */
  public void checkAnySpelling(SchemaFunctionName name) {
    try {
      checkSpelling(
          name,
          SpiRelease.schemaName(name).toUpperCase(ROOT),
          SpiRelease.functionName(name).toUpperCase(ROOT));
    } catch (TrinoException e) {
      // A catalog may forbid a name that it does not have, and nobody asked for this one.
      if (e.getErrorCode().equals(AMBIGUOUS_NAME.toErrorCode())) {
        throw e;
      }
    }
  }

  /** Whether a schema lists a name, which unlike {@link #find} costs no request for each name. */
  public boolean lists(SchemaFunctionName name) {
    return UdfErrorCode.translating(
        () ->
            catalog
                .namespaceOf(SpiRelease.schemaName(name))
                .map(functions::list)
                .orElse(List.of())
                .stream()
                .map(catalog::nameOf)
                .anyMatch(name::equals));
  }

  public NamespaceFunctions loadAll(String schema) {
    return UdfErrorCode.translating(
        () -> catalog.namespaceOf(schema).map(functions::loadAll).orElse(NONE));
  }

  /** Every function in the catalog, one namespace after another. */
  public List<NamespaceFunctions> loadAll() {
    return UdfErrorCode.translating(() -> namespaces().stream().map(functions::loadAll).toList());
  }

  public List<String> schemas() {
    return UdfErrorCode.translating(
        () -> namespaces().stream().map(catalog::schemaOf).distinct().toList());
  }

  public boolean hasSchema(String schema) {
    return UdfErrorCode.translating(
        () -> catalog.namespaceOf(schema).flatMap(functions::findNamespace).isPresent());
  }

  private List<List<String>> namespaces() {
    return catalog.config().rest().nestedNamespaces()
        ? functions.listAllNamespaces()
        : functions.listNamespaces(List.of());
  }

  /** Some letters match others that are not their lower case, and so would pass an access rule. */
  private List<TrinoOverload> load(SchemaFunctionName name) {
    return catalog
        .namespaceOf(SpiRelease.schemaName(name))
        .flatMap(
            namespace ->
                functions.find(new FunctionIdentifier(namespace, SpiRelease.functionName(name))))
        .filter(function -> catalog.nameOf(function.identifier()).equals(name))
        .map(catalog::overloadsOf)
        .orElse(List.of());
  }
}
