package dev.icebergudf.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.rest.RestFunctionCatalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A REST catalog on loopback that keeps to the spec until a test tells it to misbehave. */
public final class CatalogServer implements AfterEachCallback, AutoCloseable {
  public static final String ANY = ".*";
  public static final String CONFIG = "/v1/config";
  public static final String LOAD = ".*/functions/[^/]+";
  public static final String LIST = ".*/functions";
  public static final String NAMESPACES = ".*/namespaces";
  public static final List<String> ENDPOINTS =
      List.of(
          "GET /v1/{prefix}/namespaces",
          "GET /v1/{prefix}/namespaces/{namespace}/functions",
          "GET /v1/{prefix}/namespaces/{namespace}/functions/{function}");

  static {
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** Answers one request. */
  public interface Handler {
    void handle(Exchange exchange) throws Exception;
  }

  private record Route(Pattern path, Handler handler) {}

  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<FunctionIdentifier, String> functions = new ConcurrentHashMap<>();
  private final Deque<Route> routes = new ConcurrentLinkedDeque<>();
  private final Queue<Exchange> requests = new ConcurrentLinkedQueue<>();
  private final List<FunctionCatalog> clients = new ArrayList<>();

  public CatalogServer() {
    this(plainServer());
  }

  public CatalogServer(HttpServer http) {
    this.http = http;
    http.setExecutor(threads);
    http.createContext("/", this::dispatch);
    http.start();
  }

  public static InetSocketAddress anyLoopbackPort() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  /** The answer to a load of a function with this body. */
  public static String loadResponse(String sql) {
    return """
        {"metadata": {
          "function-uuid": "7d1c0a52-5b0e-4c57-9a43-1f6f0c2be001", "format-version": 1,
          "definitions": [{
            "definition-id": "", "parameters": [], "return-type": "int", "function-type": "udf",
            "current-version-id": 1,
            "versions": [{"version-id": 1, "timestamp-ms": 1,
              "representations": [{"type": "sql", "dialect": "trino", "sql": "%s"}]}]}],
          "definition-log": []}}"""
        .formatted(sql);
  }

  public String uri() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  /** A client of this server with further keys and values, which is closed with the server. */
  public FunctionCatalog client(String... properties) {
    Map<String, String> all = new HashMap<>(Map.of("uri", uri()));
    for (int i = 0; i < properties.length; i += 2) {
      all.put(properties[i], properties[i + 1]);
    }
    FunctionCatalog client = RestFunctionCatalog.create(all);
    clients.add(client);
    return client;
  }

  /** Starts a function that is served once it has a body: see {@link FunctionDraft}. */
  public FunctionDraft define(String signature) {
    return FunctionDraft.of(signature)
        .sentTo(
            draft ->
                putJson(draft.name().toString(), FunctionMetadataParser.toJson(draft.metadata())));
  }

  /** Serves any text as a function's metadata. */
  public void putJson(String name, String metadata) {
    functions.put(FunctionIdentifier.parse(name), "{\"metadata\": " + metadata + "}");
  }

  /** Serves a {@link #loadResponse}, for tests of the client, where a body is only a label. */
  public FunctionIdentifier put(String name, String sql) {
    FunctionIdentifier identifier = FunctionIdentifier.parse(name);
    functions.put(identifier, loadResponse(sql));
    return identifier;
  }

  public void drop(FunctionIdentifier identifier) {
    functions.remove(identifier);
  }

  /** Takes over the paths that match a pattern. The latest handler wins. */
  public void on(String path, Handler handler) {
    routes.addFirst(new Route(Pattern.compile(path), handler));
  }

  /** Answers everything with a 503 that may be retried at once. */
  public void goDown() {
    on(
        ANY,
        exchange ->
            exchange
                .withHeader("Retry-After", "0")
                .error(503, "ServiceUnavailableException", "Down"));
  }

  /** Undoes every {@link #on} and {@link #goDown}. */
  public void behave() {
    routes.clear();
  }

  public List<Exchange> requests(String path) {
    return requests.stream().filter(request -> request.path().matches(path)).toList();
  }

  /** The paths that were asked for while something ran, but for the config route. */
  public List<String> requestsDuring(Runnable action) {
    int before = requests.size();
    action.run();
    return requests.stream()
        .skip(before)
        .map(Exchange::path)
        .filter(path -> !path.equals(CONFIG))
        .toList();
  }

  public void forgetRequests() {
    requests.clear();
  }

  /** Answers as the spec says. */
  public void serve(Exchange exchange) throws IOException {
    List<String> path = List.of(exchange.path().split("/", -1));
    if (exchange.path().equals(CONFIG)) {
      exchange.json(Map.of("defaults", Map.of(), "overrides", Map.of(), "endpoints", ENDPOINTS));
      return;
    }
    List<String> namespace =
        levels(
            path.size() > 3
                ? URLDecoder.decode(path.get(3), UTF_8)
                : exchange.query().get("parent"));
    List<FunctionIdentifier> below =
        functions.keySet().stream()
            .filter(each -> Collections.indexOfSubList(each.namespace(), namespace) == 0)
            .toList();
    if (below.isEmpty() && !namespace.isEmpty()) {
      exchange.error(404, "NoSuchNamespaceException", "No such namespace");
    } else if (path.size() == 3) {
      int depth = namespace.size() + 1;
      exchange.json(
          Map.of(
              "namespaces",
              below.stream()
                  .map(FunctionIdentifier::namespace)
                  .filter(levels -> levels.size() >= depth)
                  .map(levels -> levels.subList(0, depth))
                  .distinct()
                  .toList()));
    } else if (path.size() == 5) {
      exchange.json(
          Map.of(
              "identifiers",
              below.stream()
                  .filter(each -> each.namespace().equals(namespace))
                  .map(FunctionIdentifier::levels)
                  .toList()));
    } else {
      String response =
          functions.get(new FunctionIdentifier(namespace, URLDecoder.decode(path.get(5), UTF_8)));
      if (response == null) {
        exchange.error(404, "NoSuchFunctionException", "No such function");
      } else {
        exchange.reply(200, response);
      }
    }
  }

  /** Stops listening, and leaves the clients open. */
  public void stop() {
    threads.shutdownNow();
    http.stop(0);
  }

  @Override
  public void close() {
    clients.forEach(FunctionCatalog::close);
    stop();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  private void dispatch(HttpExchange raw) throws IOException {
    try (raw) {
      Exchange exchange = new Exchange(raw);
      requests.add(exchange);
      routes.stream()
          .filter(route -> route.path().matcher(exchange.path()).matches())
          .map(Route::handler)
          .findFirst()
          .orElse(this::serve)
          .handle(exchange);
    } catch (Exception e) {
      throw new IOException("Dropping the connection", e);
    }
  }

  private static List<String> levels(String namespace) {
    return namespace == null ? List.of() : List.of(namespace.split("\u001f", -1));
  }

  private static HttpServer plainServer() {
    try {
      return HttpServer.create(anyLoopbackPort(), 256);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
