package dev.icebergudf.spark;

import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.icebergudf.catalog.FunctionIdentifier;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A REST catalog on loopback that has functions and nothing else, and remembers its requests. */
final class FunctionServer implements AutoCloseable {
  private static final String CONFIG =
      """
      {"defaults": {}, "overrides": {}, "endpoints": [
        "GET /v1/{prefix}/namespaces/{namespace}/functions",
        "GET /v1/{prefix}/namespaces/{namespace}/functions/{function}"]}""";

  private final HttpServer server;
  private final Map<List<String>, String> functions = new ConcurrentHashMap<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private volatile boolean failing;

  record Request(String path, String authorization) {}

  FunctionServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.start();
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void put(FunctionIdentifier name, String metadata) {
    functions.put(name.levels(), metadata);
  }

  List<Request> requests() {
    return requests;
  }

  void startFailing() {
    failing = true;
  }

  private void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    requests.add(new Request(path, exchange.getRequestHeaders().getFirst("Authorization")));
    if (failing) {
      reply(exchange, 503, "{}");
    } else if (path.equals("/v1/config")) {
      reply(exchange, 200, CONFIG);
    } else if (path.endsWith("/functions")) {
      reply(exchange, 200, listing(levels(path)));
    } else if (functions.containsKey(levels(path))) {
      reply(exchange, 200, "{\"metadata\": " + functions.get(levels(path)) + "}");
    } else {
      reply(
          exchange,
          404,
          """
          {"error": {"message": "No function", "type": "NoSuchFunctionException", "code": 404}}""");
    }
  }

  private static List<String> levels(String path) {
    return List.of(
        path.replace("/v1/namespaces/", "").replace("/functions", "").split("[/\u001f]"));
  }

  private String listing(List<String> namespace) {
    return functions.keySet().stream()
        .filter(name -> name.subList(0, name.size() - 1).equals(namespace))
        .map(name -> name.stream().collect(joining("\", \"", "[\"", "\"]")))
        .collect(joining(", ", "{\"identifiers\": [", "]}"));
  }

  private static void reply(HttpExchange exchange, int status, String json) throws IOException {
    byte[] body = json.getBytes(StandardCharsets.UTF_8);
    exchange.sendResponseHeaders(status, body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
