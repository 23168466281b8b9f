package dev.icebergudf.server.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.http.Authorizer.Access;
import dev.icebergudf.server.http.StoreFeed.Snapshot;
import dev.icebergudf.server.store.Listing;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.exceptions.BadRequestException;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.Fields;

/** The REST catalog's config, namespace and function routes, answered from a store. */
record CatalogRoutes(Snapshot store, LoadReplies loads, Access access) {
  private static final List<String> ENDPOINTS =
      List.of(
          "GET /v1/{prefix}/namespaces",
          "GET /v1/{prefix}/namespaces/{namespace}",
          "HEAD /v1/{prefix}/namespaces/{namespace}",
          "GET /v1/{prefix}/namespaces/{namespace}/functions",
          "GET /v1/{prefix}/namespaces/{namespace}/functions/{function}");

  Reply answer(Route route, List<String> path, Fields query, boolean head) throws IOException {
    return switch (route) {
      case CONFIG -> config();
      case LIST_NAMESPACES -> listNamespaces(query);
      case LOAD_NAMESPACE -> loadNamespace(namespace(path.get(2)), head);
      case LIST_FUNCTIONS -> listFunctions(namespace(path.get(2)), Paging.of(query));
      case LOAD_FUNCTION -> loadFunction(namespace(path.get(2)), path.get(4));
      case HEALTH, METRICS, OTHER ->
          Reply.error(
              HttpStatus.NOT_FOUND_404,
              "NotFoundException",
              "No route: /" + String.join("/", path));
    };
  }

  private static Reply config() {
    ObjectNode body = Reply.object();
    body.putObject("defaults");
    body.putObject("overrides");
    ENDPOINTS.forEach(body.putArray("endpoints")::add);
    return Reply.ok(body);
  }

  private Reply listNamespaces(Fields query) throws IOException {
    Paging paging = Paging.of(query);
    String text = query.getValue("parent");
    List<String> parent = text == null || text.isEmpty() ? List.of() : namespace(text);
    Listing listing = store.contents().listing(parent);
    if (!parent.isEmpty() && !listing.exists()) {
      return noSuchNamespace(parent);
    }
    return paging.reply("namespaces", listing.namespaces(), levels -> levels);
  }

  private Reply loadNamespace(List<String> namespace, boolean head) throws IOException {
    if (!store.contents().listing(namespace).exists()) {
      return noSuchNamespace(namespace);
    }
    if (head) {
      return Reply.NO_CONTENT;
    }
    ObjectNode body = Reply.object();
    namespace.forEach(body.putArray("namespace")::add);
    body.putObject("properties");
    return Reply.ok(body);
  }

  private Reply listFunctions(List<String> namespace, Paging paging) throws IOException {
    Listing listing = store.contents().listing(namespace);
    if (!listing.exists()) {
      return noSuchNamespace(namespace);
    }
    return paging.reply("identifiers", listing.functions(), FunctionIdentifier::levels);
  }

  private Reply loadFunction(List<String> namespace, String name) throws IOException {
    if (name.isEmpty()) {
      throw new BadRequestException("The function's name is empty");
    }
    FunctionIdentifier function = new FunctionIdentifier(namespace, name);
    Optional<String> file = store.contents().currentFile(function);
    if (file.isPresent()) {
      LoadReplies.Loaded loaded = loads.get(store, function, file.get());
      return loaded.secure() && access != Access.SECURE ? forbidden(function) : loaded.reply();
    }
    if (!store.contents().listing(namespace).exists()) {
      return noSuchNamespace(namespace);
    }
    return Reply.error(
        HttpStatus.NOT_FOUND_404,
        "NoSuchFunctionException",
        "Function does not exist: " + function);
  }

  private static List<String> namespace(String text) {
    List<String> levels = Splitter.on('\u001f').splitToList(text);
    if (levels.contains("")) {
      throw new BadRequestException("The namespace has an empty level: %s", levels);
    }
    return levels;
  }

  private static Reply forbidden(FunctionIdentifier function) {
    return Reply.error(
        HttpStatus.FORBIDDEN_403,
        Reply.FORBIDDEN,
        "Function %s is secure, so only a token marked secure reads it: list the client's token as 'TOKEN secure' in the server's --token-file"
            .formatted(function));
  }

  private static Reply noSuchNamespace(List<String> namespace) {
    return Reply.error(
        HttpStatus.NOT_FOUND_404,
        "NoSuchNamespaceException",
        "Namespace does not exist: " + DottedNames.format(namespace));
  }
}
