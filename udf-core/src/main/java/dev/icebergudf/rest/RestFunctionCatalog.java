package dev.icebergudf.rest;

import dev.icebergudf.catalog.CatalogUser;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.catalog.NoSuchFunctionException;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import dev.icebergudf.rest.Pages.Page;
import dev.icebergudf.rest.http.HttpStatusException;
import dev.icebergudf.rest.http.RestSettings;
import dev.icebergudf.rest.http.Transport.TooLargeException;
import dev.icebergudf.text.LetterCase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads functions from an Iceberg REST catalog. It caches none: every load is a request. */
public final class RestFunctionCatalog implements FunctionCatalog {
  private static final String NO_SUCH_FUNCTION = "NoSuchFunctionException";
  private static final String NO_SUCH_NAMESPACE = "NoSuchNamespaceException";

  /** How servers say that they do not have a route. */
  private static final Set<Integer> NO_SUCH_ROUTE = Set.of(404, 405, 406, 501);

  private final Connection connection;
  private final Optional<CatalogUser> user;

  RestFunctionCatalog(Connection connection, Optional<CatalogUser> user) {
    this.connection = connection;
    this.user = user;
  }

  /**
   * Makes a client, which sends no request until it is used.
   *
   * @param properties Iceberg's own catalog properties, such as {@code uri}, {@code warehouse} and
   *     {@code credential}. Those that do not apply are passed over. A value {@code env:NAME} is
   *     read from the environment.
   * @throws IllegalArgumentException naming the property, if one is missing or invalid, or names a
   *     class that cannot be loaded
   */
  public static RestFunctionCatalog create(Map<String, String> properties) {
    return create(properties, RestFunctionCatalog.class.getClassLoader());
  }

  /**
   * As {@link #create(Map)}, with a class loader for Iceberg's AuthManagers and TLSConfigurers. It
   * may hold another copy or release of Iceberg than this library's.
   */
  public static RestFunctionCatalog create(Map<String, String> properties, ClassLoader libraries) {
    return new RestFunctionCatalog(
        new Connection(RestSettings.local(properties), libraries, Routes::loadsFunctions),
        Optional.empty());
  }

  @Override
  public boolean supportsFunctions() {
    return connection.begin().routes().loadsFunctions();
  }

  @Override
  public LoadedFunction loadFunction(FunctionIdentifier identifier) {
    Exchange exchange = connection.begin();
    String url = exchange.routes().function(identifier);
    try {
      return Responses.function(url, exchange.get(user, url), identifier);
    } catch (TooLargeException e) {
      throw new InvalidFunctionException(identifier, String.valueOf(e.getMessage()), null);
    } catch (HttpStatusException e) {
      if (e.isNotFound(NO_SUCH_FUNCTION)) {
        throw new NoSuchFunctionException(identifier);
      }
      throw failure(e, identifier.namespace());
    }
  }

  @Override
  public Stream<FunctionIdentifier> listFunctions(List<String> namespace) {
    String dotted = DottedNames.format(namespace);
    return Pages.stream("the functions of " + dotted, token -> functionsPage(namespace, token))
        .filter(levels -> isChild(levels, namespace))
        .map(levels -> new FunctionIdentifier(parentOf(levels), levels.get(namespace.size())));
  }

  @Override
  public Stream<List<String>> listNamespaces(List<String> parent) {
    return Pages.stream("namespaces", token -> namespacesPage(parent, token))
        .filter(levels -> isChild(levels, parent));
  }

  @Override
  public FunctionCatalog forUser(CatalogUser user) {
    return new RestFunctionCatalog(connection, Optional.of(user));
  }

  @Override
  public void close() {
    if (user.isEmpty()) {
      connection.close();
    }
  }

  private Page functionsPage(List<String> namespace, String token) {
    Exchange exchange = connection.begin();
    String url = exchange.routes().functions(namespace);
    Page page;
    try {
      page = Responses.page(url, exchange.getPage(user, url, Map.of(), token), "identifiers");
    } catch (HttpStatusException e) {
      throw failure(e, namespace);
    }
    if (page.entries().stream().anyMatch(levels -> levels.size() == 1)) {
      throw Responses.malformed(url, "an identifier must hold its namespace and its name");
    }
    return page;
  }

  private Page namespacesPage(List<String> parent, String token) {
    Exchange exchange = connection.begin();
    if (!exchange.routes().listsNamespaces()) {
      return Page.NONE;
    }
    String url = exchange.routes().namespaces();
    Map<String, String> filter = exchange.routes().parentQuery(parent);
    try {
      return Responses.page(url, exchange.getPage(user, url, filter, token), "namespaces");
    } catch (HttpStatusException e) {
      if (e.isNotFound(NO_SUCH_NAMESPACE) && !parent.isEmpty()) {
        throw new NoSuchNamespaceException(parent);
      }
      // Servers with flat namespaces answer a parent with 400.
      boolean unsupported =
          NO_SUCH_ROUTE.contains(e.status()) || (e.status() == 400 && !parent.isEmpty());
      if (unsupported && token.isEmpty()) {
        return Page.NONE;
      }
      throw e.toFailure();
    }
  }

  private static RuntimeException failure(HttpStatusException answer, List<String> namespace) {
    return answer.isNotFound(NO_SUCH_NAMESPACE)
        ? new NoSuchNamespaceException(namespace)
        : answer.toFailure();
  }

  /**
   * Keeps a listing to what was asked for: some servers ignore the parent, and some answer in their
   * own letter case.
   */
  private static boolean isChild(List<String> levels, List<String> parent) {
    List<String> given = parentOf(levels);
    return given.equals(parent) || LetterCase.matches(given, parent);
  }

  private static List<String> parentOf(List<String> levels) {
    return levels.subList(0, levels.size() - 1);
  }
}
