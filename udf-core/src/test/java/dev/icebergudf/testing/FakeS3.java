package dev.icebergudf.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** One bucket in memory, which misbehaves in ways that a real server cannot be made to. */
public final class FakeS3 implements AutoCloseable {
  public static final String STORE = "s3://bucket/udf";

  private static final String PREFIX = "/bucket/udf/";

  /** The server also stands in for STS, as far as a profile with a role needs it. */
  private static final String ASSUMED_ROLE =
      """
      <AssumeRoleResponse><AssumeRoleResult><Credentials>
        <AccessKeyId>role-key</AccessKeyId><SecretAccessKey>role-secret</SecretAccessKey>
        <SessionToken>role-token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
      </Credentials></AssumeRoleResult></AssumeRoleResponse>
      """;

  /** Stands between a request and the bucket. It gives the status, or 0 to hang up. */
  public interface Fault {
    int apply(String method, String key, IntSupplier carryOut);
  }

  /** Sees each request first. It gives the status of a refusal, or nothing to let it through. */
  public interface Gate {
    OptionalInt check(HttpExchange exchange);
  }

  private final Map<String, String> objects = new ConcurrentHashMap<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile Fault fault;
  private volatile BiFunction<String, String, Optional<String>> meaning =
      (name, value) -> Optional.of(value);
  private volatile Gate gate = exchange -> OptionalInt.empty();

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
    S3Server.pointSdkAt(URI.create("http://localhost:" + port()));
  }

  public int port() {
    return server.getAddress().getPort();
  }

  /** The store's objects, by their keys below its prefix. */
  public Map<String, String> objects() {
    return objects;
  }

  /** Fills the bucket with a store from the test resources. */
  public void load(String resource) throws IOException, URISyntaxException {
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

  public void guard(Gate gate) {
    this.gate = gate;
  }

  public void ignore(String header) {
    rewrite(header, value -> Optional.empty());
  }

  /** Has the bucket take a header for what the function makes of it. */
  public void rewrite(String header, Function<String, Optional<String>> meaning) {
    this.meaning = (name, value) -> name.equals(header) ? meaning.apply(value) : Optional.of(value);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String method = exchange.getRequestMethod();
      String path = exchange.getRequestURI().getPath();
      String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      OptionalInt refusal = gate.check(exchange);
      if (refusal.isPresent()) {
        reply(exchange, refusal.getAsInt(), error(refusal.getAsInt()));
        return;
      }
      if (sent.startsWith("Action=AssumeRole")) {
        reply(exchange, 200, ASSUMED_ROLE);
        return;
      }
      if (!path.startsWith(PREFIX)) {
        String keys =
            objects.keySet().stream()
                .map(key -> "<Contents><Key>udf/" + key + "</Key></Contents>")
                .collect(joining());
        reply(exchange, 200, "<ListBucketResult>" + keys + "</ListBucketResult>");
        return;
      }
      String key = path.substring(PREFIX.length());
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
        reply(exchange, status, status == 304 ? "" : error(status));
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
    return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name))
        .flatMap(value -> meaning.apply(name, value))
        .orElse(null);
  }

  private static String error(int status) {
    return "<Error><Code>" + (status == 404 ? "NoSuchKey" : "Refused") + "</Code></Error>";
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
