package dev.icebergudf.it.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.server.location.StoreLocation;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Two servers of one store, behind a balancer that gives them requests in turn. */
final class Replicas implements AutoCloseable {
  private final HttpClient http = HttpClient.newHttpClient();
  private final List<FunctionServer> servers = new CopyOnWriteArrayList<>();
  private final Set<URI> used = ConcurrentHashMap.newKeySet();
  private final AtomicInteger turn = new AtomicInteger();
  private final HttpServer balancer;

  Replicas(StoreLocation store, int port) throws IOException {
    servers.add(FunctionServer.start(store, ServerOptions.loopback(0)));
    servers.add(FunctionServer.start(store, ServerOptions.loopback(0)));
    balancer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 64);
    balancer.createContext("/", this::forward);
    balancer.start();
  }

  /** Each running replica's own answer. */
  List<String> askEach(String path) throws IOException {
    List<String> bodies = new ArrayList<>();
    for (FunctionServer server : servers) {
      bodies.add(new String(get(server.uri().resolve(path)).body(), UTF_8));
    }
    return bodies;
  }

  /** How many replicas have answered through the balancer. */
  int used() {
    return used.size();
  }

  void stopOne() {
    servers.remove(0).close();
  }

  private void forward(HttpExchange exchange) throws IOException {
    try (exchange) {
      URI replica = servers.get(turn.getAndIncrement() % servers.size()).uri();
      HttpResponse<byte[]> response = get(replica.resolve(exchange.getRequestURI()));
      used.add(replica);
      exchange.getResponseHeaders().add("Content-Type", "application/json");
      exchange.sendResponseHeaders(response.statusCode(), response.body().length);
      exchange.getResponseBody().write(response.body());
    }
  }

  private HttpResponse<byte[]> get(URI uri) throws IOException {
    try {
      return http.send(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofByteArray());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public void close() {
    balancer.stop(0);
    servers.forEach(FunctionServer::close);
    http.close();
  }
}
