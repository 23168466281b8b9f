package dev.icebergudf.trino;

import dev.icebergudf.cache.NamespaceFunctions;
import dev.icebergudf.cache.QueryFunctions;
import dev.icebergudf.catalog.FunctionIdentifier;
import io.trino.spi.function.SchemaFunctionName;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The catalog as one query sees it, by Trino's names and with Trino's errors. */
final class CatalogView {
  private static final NamespaceFunctions NONE = new NamespaceFunctions(List.of(), List.of());

  private final UdfCatalog catalog;
  private final QueryFunctions functions;
  private final Map<SchemaFunctionName, List<TrinoOverload>> found = new ConcurrentHashMap<>();

  CatalogView(UdfCatalog catalog, QueryFunctions functions) {
    this.catalog = catalog;
    this.functions = functions;
  }

  UdfCatalog catalog() {
    return catalog;
  }

  /** A function's overloads, or none if it does not exist. */
  List<TrinoOverload> find(SchemaFunctionName name) {
    return found.computeIfAbsent(name, absent -> UdfErrors.translating(() -> load(name)));
  }

  /** Whether a schema lists a name, which unlike {@link #find} costs no request for each name. */
  boolean lists(SchemaFunctionName name) {
    return UdfErrors.translating(
        () ->
            catalog.namespaceOf(name.schemaName()).map(functions::list).orElse(List.of()).stream()
                .map(catalog::nameOf)
                .anyMatch(name::equals));
  }

  NamespaceFunctions loadAll(String schema) {
    return UdfErrors.translating(
        () -> catalog.namespaceOf(schema).map(functions::loadAll).orElse(NONE));
  }

  /** Every function in the catalog, one namespace after another. */
  List<NamespaceFunctions> loadAll() {
    return UdfErrors.translating(() -> namespaces().stream().map(functions::loadAll).toList());
  }

  List<String> schemas() {
    return UdfErrors.translating(
        () -> namespaces().stream().map(catalog::schemaOf).distinct().toList());
  }

  boolean hasSchema(String schema) {
    return UdfErrors.translating(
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
        .namespaceOf(name.schemaName())
        .flatMap(
            namespace -> functions.find(new FunctionIdentifier(namespace, name.functionName())))
        .filter(function -> catalog.nameOf(function.identifier()).equals(name))
        .map(catalog::overloadsOf)
        .orElse(List.of());
  }
}
