package dev.icebergudf.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.it.LoggingServer;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.rest.RestFunctionCatalog;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.testing.S3Server;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * Serves 10,000 functions in one namespace to 64 concurrent clients on loopback, from a folder and
 * then from MinIO. Every answer is checked, and any error fails the run. The clients and the server
 * share one JVM.
 */
public final class ServerBenchmark {
  private static final int FUNCTIONS = 10_000;
  private static final int CLIENTS = 64;
  private static final int LOADS_PER_CLIENT = 1_000;
  private static final int LISTINGS_PER_CLIENT = 10;
  private static final int CHANGES = 10;
  private static final int MINUTES_PER_PHASE = 3;
  private static final List<String> NAMESPACE = List.of("bench");

  private interface Request {
    void send(FunctionCatalog client, int number) throws IOException;
  }

  private final List<FunctionCatalog> clients = new ArrayList<>();
  private final Queue<String> errors = new ConcurrentLinkedQueue<>();
  private final LongAdder answered = new LongAdder();
  private final StoreLocation store;
  private final Path sources;

  private ServerBenchmark(StoreLocation store, Path sources) {
    this.store = store;
    this.sources = sources;
  }

  /** An argument, {@code folder} or {@code s3}, leaves out the other kind of store. */
  public static void main(String[] args) throws Exception {
    List<String> kinds = args.length == 0 ? List.of("folder", "s3") : List.of(args);
    Path folder = Files.createTempDirectory("server-benchmark");
    boolean passed = true;
    try {
      for (String kind : kinds) {
        System.out.printf("%nStore: %s%n", kind);
        if (kind.equals("s3") && !S3Server.isInstalled()) {
          System.out.println("skipped, since MinIO is not installed");
          continue;
        }
        String store =
            kind.equals("s3") ? S3Server.use().newStore() : folder.resolve("store").toString();
        passed &= new ServerBenchmark(StoreLocation.parse(store), folder.resolve(kind)).run();
      }
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    System.exit(passed ? 0 : 1);
  }

  private boolean run() throws Exception {
    Path all = sources.resolve("all");
    for (int number = 0; number < FUNCTIONS; number++) {
      write(all, "f" + number, "x + " + number);
    }
    long start = System.nanoTime();
    publish(all);
    System.out.printf("publish %,d functions: %.1f s%n", FUNCTIONS, secondsSince(start));

    ServerOptions options = LoggingServer.options(0, this::logged);
    try (FunctionServer server = FunctionServer.start(store, options)) {
      for (int client = 0; client < CLIENTS; client++) {
        clients.add(RestFunctionCatalog.create(Map.of("uri", server.uri().toString())));
      }
      measure("list, just after start-up", 1, (client, number) -> list(client));
      warmUp(clients.get(0));
      measure("list", LISTINGS_PER_CLIENT, (client, number) -> list(client));
      measureUnparsedListing(server.uri());
      measure("load", LOADS_PER_CLIENT, ServerBenchmark::load);
      measureChanges(clients.get(0));
    } finally {
      clients.forEach(FunctionCatalog::close);
    }
    System.out.printf("%,d requests, %,d errors%n", answered.sum(), errors.size());
    errors.stream().limit(10).forEach(System.out::println);
    return errors.isEmpty();
  }

  /** With one client, since 64 would leave the JIT compiler no processor to run on. */
  private static void warmUp(FunctionCatalog client) {
    for (int number = 0; number < 2 * FUNCTIONS; number++) {
      load(client, number);
      if (number % 100 == 0) {
        list(client);
      }
    }
  }

  /** The server's share of a listing: one reply with every name, which is only compared. */
  private void measureUnparsedListing(URI server) throws Exception {
    URL url = server.resolve("/v1/namespaces/" + NAMESPACE.get(0) + "/functions").toURL();
    byte[] expected = Resources.toByteArray(url);
    if (new ObjectMapper().readTree(expected).path("identifiers").size() != FUNCTIONS) {
      errors.add("The listing in one reply is not whole");
    }
    measure(
        "list, in one reply that is not parsed",
        LISTINGS_PER_CLIENT,
        (client, number) -> {
          if (!Arrays.equals(Resources.toByteArray(url), expected)) {
            throw new IllegalStateException("The listing in one reply has changed");
          }
        });
  }

  /** The time from the end of a publish until a load gives the new body. */
  private void measureChanges(FunctionCatalog client) throws Exception {
    Path one = sources.resolve("one");
    double slowest = 0;
    int seenAtOnce = 0;
    for (int change = 1; change <= CHANGES; change++) {
      String sql = "x - " + change;
      write(one, "f0", sql);
      publish(one);
      long start = System.nanoTime();
      int loads = 1;
      for (; !body(client, "f0").equals(sql); loads++) {
        Thread.sleep(5);
      }
      slowest = Math.max(slowest, secondsSince(start));
      seenAtOnce += loads == 1 ? 1 : 0;
    }
    System.out.printf(
        "see a publish: %d times, %d by the first load, slowest %.0f ms%n",
        CHANGES, seenAtOnce, slowest * 1000);
  }

  private static void write(Path library, String name, String sql) throws IOException {
    Files.writeString(
        Files.createDirectories(library.resolve(NAMESPACE.get(0))).resolve(name + ".yaml"),
        "definitions: [{parameters: [{name: x, type: int}], returns: int, sql: %s}]"
            .formatted(sql));
  }

  private void publish(Path library) throws IOException {
    try (FunctionStore opened = store.openOrNew()) {
      new Publisher(opened).publish(Sources.read(library));
    }
  }

  /** The client retries, so an error that it hides is counted from the server's log. */
  private void logged(String line) {
    answered.increment();
    if (!line.contains("\" 200 ")) {
      errors.add(line);
    }
  }

  private void measure(String label, int perClient, Request request) throws Exception {
    long[] nanos = new long[CLIENTS * perClient];
    List<Callable<Object>> work = new ArrayList<>();
    for (int index = 0; index < CLIENTS; index++) {
      FunctionCatalog client = clients.get(index);
      int first = index * perClient;
      work.add(Executors.callable(() -> send(request, client, first, first + perClient, nanos)));
    }
    long start = System.nanoTime();
    try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
      for (Future<Object> done : threads.invokeAll(work, MINUTES_PER_PHASE, TimeUnit.MINUTES)) {
        done.get();
      }
    }
    double perSecond = nanos.length / secondsSince(start);
    Arrays.sort(nanos);
    System.out.printf(
        "%s: %,d times, %,.1f a second, median %.1f ms, 99th percentile %.1f ms%n",
        label,
        nanos.length,
        perSecond,
        nanos[nanos.length / 2] / 1e6,
        nanos[nanos.length * 99 / 100] / 1e6);
  }

  private void send(Request request, FunctionCatalog client, int from, int to, long[] nanos) {
    for (int number = from; number < to && !Thread.currentThread().isInterrupted(); number++) {
      long start = System.nanoTime();
      try {
        request.send(client, number);
      } catch (IOException | RuntimeException e) {
        errors.add(e.toString());
      }
      nanos[number] = System.nanoTime() - start;
    }
  }

  private static void load(FunctionCatalog client, int request) {
    int number = request % FUNCTIONS;
    String sql = body(client, "f" + number);
    if (!sql.equals("x + " + number)) {
      throw new IllegalStateException("f" + number + " has the body " + sql);
    }
  }

  private static String body(FunctionCatalog client, String name) {
    FunctionMetadata metadata =
        client.loadFunction(new FunctionIdentifier(NAMESPACE, name)).metadata();
    return metadata.definitions().get(0).currentVersion().sqlFor("trino").orElseThrow().sql();
  }

  private static void list(FunctionCatalog client) {
    BitSet listed = new BitSet();
    client
        .listFunctions(NAMESPACE)
        .forEach(function -> listed.flip(Integer.parseInt(function.name().substring(1))));
    if (listed.cardinality() != FUNCTIONS) {
      throw new IllegalStateException("The listing has " + listed.cardinality() + " functions");
    }
  }

  private static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
