package dev.icebergudf.it.trino;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A REST catalog on loopback that records its requests and can be made to fail. It exchanges a JWT
 * for the token {@code of-<subject>}, and writes the bearer's token for {@code $TOKEN} in a body.
 */
final class FakeCatalog implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpServer server;
  private final Map<FunctionIdentifier, String> functions = new ConcurrentHashMap<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile boolean down;

  FakeCatalog() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/v1/", this::answer);
    server.start();
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void put(String name, FunctionDraft function) {
    FunctionMetadata metadata = function.build();
    putJson(name, FunctionMetadataParser.toJson(metadata));
  }

  void putJson(String name, String json) {
    functions.put(FunctionIdentifier.parse(name), json);
  }

  void setDown(boolean down) {
    this.down = down;
  }

  /** The paths that were asked for while something ran, but for the config route. */
  List<String> requestsDuring(Runnable action) {
    requests.clear();
    action.run();
    return requests.stream().filter(path -> !path.equals("config")).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath().substring("/v1/".length());
    requests.add(path);
    List<String> parts = Splitter.on('/').splitToList(path);
    if (down) {
      exchange.getResponseHeaders().add("Retry-After", "0");
      error(exchange, 503, "ServiceUnavailableException");
    } else if (path.equals("config")) {
      reply(exchange, 200, config());
    } else if (path.equals("oauth/tokens")) {
      reply(
          exchange,
          200,
          exchangeToken(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    } else if (parts.size() == 1) {
      String query = String.valueOf(exchange.getRequestURI().getRawQuery());
      reply(exchange, 200, namespaces(form(query).getOrDefault("parent", "")));
    } else if (parts.size() == 3) {
      reply(exchange, 200, listing(levels(parts.get(1))));
    } else {
      load(exchange, new FunctionIdentifier(levels(parts.get(1)), parts.get(3)));
    }
  }

  private static Object config() {
    String namespaces = "GET /v1/{prefix}/namespaces";
    String functions = namespaces + "/{namespace}/functions";
    return Map.of(
        "defaults", Map.of(),
        "overrides", Map.of(),
        "endpoints", List.of(namespaces, functions, functions + "/{function}"));
  }

  private static Object exchangeToken(String form) throws IOException {
    String claims = Splitter.on('.').splitToList(form(form).get("subject_token")).get(1);
    String subject = JSON.readTree(Base64.getUrlDecoder().decode(claims)).get("sub").asText();
    return Map.of("access_token", "of-" + subject, "token_type", "bearer");
  }

  private Object namespaces(String parent) {
    List<String> above = levels(parent);
    return Map.of(
        "namespaces",
        functions.keySet().stream()
            .map(FunctionIdentifier::namespace)
            .filter(
                each -> each.size() > above.size() && each.subList(0, above.size()).equals(above))
            .map(each -> each.subList(0, above.size() + 1))
            .distinct()
            .toList());
  }

  private Object listing(List<String> namespace) {
    return Map.of(
        "identifiers",
        functions.keySet().stream()
            .filter(each -> each.namespace().equals(namespace))
            .map(FunctionIdentifier::levels)
            .toList());
  }

  private void load(HttpExchange exchange, FunctionIdentifier name) throws IOException {
    String json = functions.get(name);
    if (json == null) {
      error(exchange, 404, "NoSuchFunctionException");
      return;
    }
    String bearer = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
    String personal = json.replace("$TOKEN", bearer.replace("Bearer ", ""));
    reply(exchange, 200, Map.of("metadata", JSON.readTree(personal)));
  }

  private static List<String> levels(String namespace) {
    return Splitter.on('\u001f').omitEmptyStrings().splitToList(namespace);
  }

  private static Map<String, String> form(String encoded) {
    Map<String, String> values = new ConcurrentHashMap<>();
    for (String pair : Splitter.on('&').split(encoded)) {
      List<String> parts = Splitter.on('=').limit(2).splitToList(pair);
      values.put(parts.getFirst(), URLDecoder.decode(parts.getLast(), UTF_8));
    }
    return values;
  }

  private static void error(HttpExchange exchange, int status, String type) throws IOException {
    reply(exchange, status, Map.of("error", Map.of("message", type, "type", type, "code", status)));
  }

  private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
    try (exchange) {
      byte[] bytes = JSON.writeValueAsBytes(body);
      exchange.getResponseHeaders().add("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
