package dev.icebergudf.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.icebergudf.testing.S3Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** One bucket in memory, which misbehaves in ways that a real server cannot be made to. */
public final class FakeS3 implements AutoCloseable {
  public static final String STORE = "s3://bucket/udf";

  private static final String PREFIX = "/bucket/udf/";

  /** Stands between a request and the bucket. It gives the status, or 0 to hang up. */
  public interface Fault {
    int apply(String method, String key, IntSupplier carryOut);
  }

  private final Map<String, String> objects = new ConcurrentHashMap<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile Fault fault;
  private volatile String ignoredHeader = "";

  /** Starts the server, and points the AWS SDK at it. */
  public FakeS3() throws IOException {
    heal();
    // Without this, each reply waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
    // Only a host name shows that the bucket goes in the path: an address gets that anyway.
    S3Server.pointSdkAt(URI.create("http://localhost:" + server.getAddress().getPort()));
  }

  /** The store's objects, by their keys below its prefix. */
  public Map<String, String> objects() {
    return objects;
  }

  /** Fills the bucket with a store from the test resources. */
  void load(String resource) throws IOException, URISyntaxException {
    Path store = Path.of(Resources.getResource(resource).toURI());
    try (Stream<Path> paths = Files.walk(store)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        objects.put(store.relativize(file).toString(), Files.readString(file));
      }
    }
  }

  /** Each request so far, as its method and its key. */
  public List<String> requests() {
    return requests;
  }

  public void inject(Fault fault) {
    this.fault = fault;
  }

  public void heal() {
    fault = (method, key, carryOut) -> carryOut.getAsInt();
  }

  void ignore(String header) {
    ignoredHeader = header;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String method = exchange.getRequestMethod();
      String path = exchange.getRequestURI().getPath();
      if (!path.startsWith(PREFIX)) {
        String keys =
            objects.keySet().stream()
                .map(key -> "<Contents><Key>udf/" + key + "</Key></Contents>")
                .collect(joining());
        reply(exchange, 200, "<ListBucketResult>" + keys + "</ListBucketResult>");
        return;
      }
      String key = path.substring(PREFIX.length());
      String sent = unchunked(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      String object = method.equals("PUT") ? sent : objects.get(key);
      requests.add(method + " " + key);
      int status =
          fault.apply(
              method,
              key,
              () -> method.equals("PUT") ? put(exchange, key, sent) : get(exchange, object));
      if (status == 200) {
        exchange.getResponseHeaders().add("ETag", etag(object));
        reply(exchange, status, method.equals("PUT") ? "" : object);
      } else if (status != 0) {
        String code = status == 404 ? "NoSuchKey" : "Refused";
        reply(exchange, status, status == 304 ? "" : "<Error><Code>" + code + "</Code></Error>");
      }
    }
  }

  private int get(HttpExchange exchange, String object) {
    if (object == null) {
      return 404;
    }
    return etag(object).equals(header(exchange, "If-None-Match")) ? 304 : 200;
  }

  private synchronized int put(HttpExchange exchange, String key, String text) {
    String old = objects.get(key);
    String wanted = header(exchange, "If-Match");
    if (wanted != null && old == null) {
      return 404;
    }
    if ((header(exchange, "If-None-Match") != null && old != null)
        || (wanted != null && !wanted.equals(etag(old)))) {
      return 412;
    }
    objects.put(key, text);
    return 200;
  }

  private String header(HttpExchange exchange, String name) {
    return name.equals(ignoredHeader) ? null : exchange.getRequestHeaders().getFirst(name);
  }

  /** The SDK signs a body in chunks. A store's own text never holds a carriage return. */
  private static String unchunked(String body) {
    return Splitter.on("\r\n")
        .splitToStream(body)
        .filter(part -> !part.matches("\\p{XDigit}+;chunk-signature=.*|x-amz-.*"))
        .collect(joining());
  }

  @SuppressWarnings("deprecation") // An ETag is an MD5.
  private static String etag(String text) {
    return '"' + Hashing.md5().hashString(text, UTF_8).toString() + '"';
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
