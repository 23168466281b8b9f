package dev.icebergudf.rest;

import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.rest.http.HttpStatusException;
import dev.icebergudf.rest.http.RestSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.view.ViewVersion;

/**
 * Reads the views of an Iceberg REST catalog, with the properties, deadlines and failures of {@link
 * RestFunctionCatalog}. Iceberg's own client gives an empty listing for a catalog that has no such
 * route, which a search could not tell from a catalog with no views. This class is not API.
 */
public final class RestViewCatalog implements AutoCloseable {
  private final Connection connection;

  /** Sends no request until it is used. */
  public RestViewCatalog(Map<String, String> properties) {
    connection =
        new Connection(
            RestSettings.local(properties), getClass().getClassLoader(), Routes::listsViews);
  }

  /** Whether the catalog's config leaves it possible to list its namespaces and their views. */
  public boolean supportsViews() {
    return connection.begin().routes().listsViews();
  }

  /** The namespaces directly under one, or under the root if it is empty. */
  public List<List<String>> listNamespaces(List<String> parent) {
    return new RestFunctionCatalog(connection, Optional.empty()).listNamespaces(parent).toList();
  }

  /** The names of the views in one namespace. */
  public List<String> listViews(List<String> namespace) {
    String what = "the views of " + DottedNames.format(namespace);
    return Pages.stream(what, token -> viewsPage(namespace, token))
        .map(name -> name.get(0))
        .toList();
  }

  /** The current version of a view. */
  public ViewVersion loadView(List<String> namespace, String name) {
    Exchange exchange = connection.begin();
    String url = exchange.routes().view(namespace, name);
    try {
      return Responses.view(url, exchange.get(Optional.empty(), url));
    } catch (HttpStatusException e) {
      throw e.toFailure();
    }
  }

  @Override
  public void close() {
    connection.close();
  }

  private Pages.Page viewsPage(List<String> namespace, String token) {
    Exchange exchange = connection.begin();
    String url = exchange.routes().views(namespace);
    try {
      return Responses.viewsPage(url, exchange.getPage(Optional.empty(), url, Map.of(), token));
    } catch (HttpStatusException e) {
      throw e.toFailure();
    }
  }
}
