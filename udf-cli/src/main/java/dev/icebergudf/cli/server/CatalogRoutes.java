package dev.icebergudf.cli.server;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.base.Splitter;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.store.Change;
import dev.icebergudf.cli.store.FunctionStore;
import dev.icebergudf.cli.store.Page;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.Fields;

/** The REST catalog's config, namespace and function routes, answered from a store. */
final class CatalogRoutes {
  private static final List<String> ENDPOINTS =
      List.of(
          "GET /v1/{prefix}/namespaces",
          "GET /v1/{prefix}/namespaces/{namespace}",
          "HEAD /v1/{prefix}/namespaces/{namespace}",
          "GET /v1/{prefix}/namespaces/{namespace}/functions",
          "GET /v1/{prefix}/namespaces/{namespace}/functions/{function}");

  private final FunctionStore store;

  CatalogRoutes(FunctionStore store) {
    this.store = store;
  }

  /** Answers a GET or a HEAD of the decoded path segments, if a route has that path. */
  Optional<Reply> answer(List<String> path, Fields query, boolean head) throws IOException {
    if (path.equals(List.of("v1", "config"))) {
      return Optional.of(config());
    }
    if (path.size() < 2 || !path.subList(0, 2).equals(List.of("v1", "namespaces"))) {
      return Optional.empty();
    }
    if (path.size() == 2) {
      return Optional.of(listNamespaces(query));
    }
    if (path.size() > 5 || (path.size() > 3 && !path.get(3).equals("functions"))) {
      return Optional.empty();
    }
    List<String> namespace = namespace(path.get(2));
    return Optional.of(
        switch (path.size()) {
          case 3 -> loadNamespace(namespace, head);
          case 4 -> listFunctions(namespace, Paging.of(query));
          default -> loadFunction(namespace, path.get(4));
        });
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
    if (!parent.isEmpty() && !store.listings().hasNamespace(parent)) {
      return noSuchNamespace(parent);
    }
    Page<List<String>> page = store.listings().namespaces(parent, paging.after(), paging.limit());
    ObjectNode body = pageBody(page);
    ArrayNode namespaces = body.putArray("namespaces");
    page.items().forEach(namespace -> addLevels(namespaces.addArray(), namespace));
    return Reply.ok(body);
  }

  private Reply loadNamespace(List<String> namespace, boolean head) throws IOException {
    if (!store.listings().hasNamespace(namespace)) {
      return noSuchNamespace(namespace);
    }
    if (head) {
      return Reply.NO_CONTENT;
    }
    ObjectNode body = Reply.object();
    addLevels(body.putArray("namespace"), namespace);
    body.putObject("properties");
    return Reply.ok(body);
  }

  private Reply listFunctions(List<String> namespace, Paging paging) throws IOException {
    if (!store.listings().hasNamespace(namespace)) {
      return noSuchNamespace(namespace);
    }
    Page<FunctionIdentifier> page =
        store.listings().functions(namespace, paging.after(), paging.limit());
    ObjectNode body = pageBody(page);
    ArrayNode identifiers = body.putArray("identifiers");
    page.items().forEach(item -> addLevels(identifiers.addArray(), namespace).add(item.name()));
    return Reply.ok(body);
  }

  private Reply loadFunction(List<String> namespace, String name) throws IOException {
    if (name.isEmpty()) {
      throw new BadRequestException("The function's name is empty");
    }
    FunctionIdentifier function = new FunctionIdentifier(namespace, name);
    Optional<Change> current = store.history(function).current();
    if (current.isPresent()) {
      String metadata = FunctionMetadataParser.toJson(store.read(function, current.get()));
      return Reply.ok(
          Reply.object()
              .put(
                  "metadata-location",
                  store.metadataFile(function, current.get()).toUri().toString())
              .putRawValue("metadata", new RawValue(metadata)));
    }
    if (!store.listings().hasNamespace(namespace)) {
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
      throw new BadRequestException("The namespace has an empty level: " + levels);
    }
    return levels;
  }

  private static Reply noSuchNamespace(List<String> namespace) {
    return Reply.error(
        HttpStatus.NOT_FOUND_404,
        "NoSuchNamespaceException",
        "Namespace does not exist: " + DottedNames.format(namespace));
  }

  private static ObjectNode pageBody(Page<?> page) {
    return Reply.object().put("next-page-token", page.next().orElse(null));
  }

  private static ArrayNode addLevels(ArrayNode array, List<String> levels) {
    levels.forEach(array::add);
    return array;
  }
}
