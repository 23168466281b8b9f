package dev.icebergudf.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.server.FunctionServer;
import dev.icebergudf.cli.server.ServerOptions;
import dev.icebergudf.cli.source.Sources;
import dev.icebergudf.cli.store.FunctionStore;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.rest.RestFunctionCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * Serves 10,000 functions in one namespace to 64 concurrent clients on loopback. Each client lists
 * the namespace and then loads 1,000 functions. Every answer is checked, and any error fails the
 * run. The clients and the server share one JVM.
 */
public final class ServerBenchmark {
  private static final int FUNCTIONS = 10_000;
  private static final int CLIENTS = 64;
  private static final int LOADS_PER_CLIENT = 1_000;
  private static final int MINUTES_PER_PHASE = 3;
  private static final List<String> NAMESPACE = List.of("bench");

  private interface Request {
    void send(FunctionCatalog client, int number);
  }

  private final List<FunctionCatalog> clients = new ArrayList<>();
  private final Queue<String> errors = new ConcurrentLinkedQueue<>();
  private final LongAdder answered = new LongAdder();

  private ServerBenchmark() {}

  public static void main(String[] args) throws Exception {
    Path folder = Files.createTempDirectory("server-benchmark");
    ServerBenchmark benchmark = new ServerBenchmark();
    try {
      benchmark.run(publish(folder));
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    System.out.printf(
        "%,d requests, %,d errors%n", benchmark.answered.sum(), benchmark.errors.size());
    benchmark.errors.stream().limit(10).forEach(System.out::println);
    System.exit(benchmark.errors.isEmpty() ? 0 : 1);
  }

  private static Path publish(Path folder) throws IOException {
    Path sources = folder.resolve("functions");
    Path namespace = Files.createDirectories(sources.resolve(NAMESPACE.get(0)));
    for (int number = 0; number < FUNCTIONS; number++) {
      Files.writeString(
          namespace.resolve("f" + number + ".yaml"),
          "definitions: [{parameters: [{name: x, type: int}], returns: int, sql: x + %s}]"
              .formatted(number));
    }
    Path store = folder.resolve("store");
    long start = System.nanoTime();
    new Publisher(FunctionStore.openOrNew(store)).publish(Sources.read(sources));
    System.out.printf("publish %,d functions: %.1f s%n", FUNCTIONS, secondsSince(start));
    return store;
  }

  private void run(Path store) throws Exception {
    ServerOptions options =
        new ServerOptions("127.0.0.1", 0, Optional.empty(), Optional.empty(), this::logged);
    try (FunctionServer server = FunctionServer.start(store, options)) {
      for (int client = 0; client < CLIENTS; client++) {
        clients.add(RestFunctionCatalog.create(Map.of("uri", server.uri().toString())));
      }
      measure("load, warm-up", FUNCTIONS / CLIENTS, ServerBenchmark::load);
      measure("list the namespace", 1, (client, number) -> list(client));
      measure("load", LOADS_PER_CLIENT, ServerBenchmark::load);
    } finally {
      clients.forEach(FunctionCatalog::close);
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
      } catch (RuntimeException e) {
        errors.add(e.toString());
      }
      nanos[number] = System.nanoTime() - start;
    }
  }

  private static void load(FunctionCatalog client, int request) {
    int number = request % FUNCTIONS;
    FunctionMetadata metadata =
        client.loadFunction(new FunctionIdentifier(NAMESPACE, "f" + number)).metadata();
    String sql = metadata.definitions().get(0).currentVersion().sqlFor("trino").orElseThrow().sql();
    if (!sql.equals("x + " + number)) {
      throw new IllegalStateException("f" + number + " has the body " + sql);
    }
  }

  private static void list(FunctionCatalog client) {
    long listed = client.listFunctions(NAMESPACE).distinct().count();
    if (listed != FUNCTIONS) {
      throw new IllegalStateException("The listing has " + listed + " functions");
    }
  }

  private static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
