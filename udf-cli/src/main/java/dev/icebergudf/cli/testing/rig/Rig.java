package dev.icebergudf.cli.testing.rig;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.cli.publish.WriteOptions;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.server.store.folder.FolderStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A store, its server, and a session in each engine. Each engine has a table catalog of its own, so
 * that each runs the set-up statements for itself.
 */
public final class Rig implements AutoCloseable {
  private final RigSettings settings;
  private final Consumer<String> progress;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<Dialect, Sandbox> sandboxes = new ConcurrentHashMap<>();
  private final Map<Dialect, Session> sessions = new EnumMap<>(Dialect.class);
  private final Set<FunctionIdentifier> functions = new HashSet<>();
  private final Set<FunctionIdentifier> probes = new HashSet<>();
  private @Nullable FunctionServer server;

  /** Starts nothing yet. */
  public Rig(RigSettings settings, Consumer<String> progress) {
    this.settings = settings;
    this.progress = progress;
  }

  public List<Dialect> engines() {
    return settings.engines();
  }

  /** Makes these the functions that can be called. The first time, it also starts the engines. */
  public void load(List<SourceFile> library) throws IOException {
    if (sandboxes.isEmpty()) {
      Sandbox.checkJdks(engines());
      sideBySide(this::startSandbox);
    }
    dropAllBut(library);
    publish(library, functions);
    if (server == null) {
      server = FunctionServer.start(storeFolder(), ServerOptions.loopback(0));
      for (EngineRelease release : settings.releases()) {
        Sandbox sandbox = requireNonNull(sandboxes.get(release.dialect()));
        sessions.put(
            release.dialect(), new Session(release, sandbox, server.uri(), settings, threads));
      }
    }
  }

  /** Adds functions that are there only to ask the engines something. */
  public void add(List<Probes> all) throws IOException {
    publish(all.stream().flatMap(each -> each.sources().stream()).toList(), probes);
  }

  /** Does some work in every engine at once, and waits for it all. */
  public <T> Map<Dialect, T> inEach(Function<Session, T> work) {
    return sideBySide(dialect -> work.apply(session(dialect)));
  }

  /** Has a set-up run again, if it may call a function that has changed. */
  public void forgetTablesMadeWith(FunctionIdentifier function) {
    sessions.values().forEach(session -> session.forgetTablesMadeWith(function));
  }

  public Session session(Dialect dialect) {
    return requireNonNull(sessions.get(dialect));
  }

  @Override
  public void close() {
    threads.shutdownNow();
    sessions.values().forEach(Session::close);
    if (server != null) {
      server.close();
    }
    sandboxes.values().forEach(Sandbox::close);
  }

  private Sandbox startSandbox(Dialect dialect) {
    try {
      Sandbox sandbox = Sandbox.start(progress);
      sandboxes.put(dialect, sandbox);
      return sandbox;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path storeFolder() {
    return requireNonNull(sandboxes.get(engines().get(0))).folder().resolve("store");
  }

  private void publish(List<SourceFile> sources, Set<FunctionIdentifier> published)
      throws IOException {
    new Publisher(FolderStore.openOrNew(storeFolder())).publish(sources);
    sources.forEach(source -> published.add(source.identifier()));
  }

  /** A probe that is left over is in the way only if its namespace returns in other letter case. */
  private void dropAllBut(List<SourceFile> library) throws IOException {
    Set<FunctionIdentifier> kept = library.stream().map(SourceFile::identifier).collect(toSet());
    Set<List<String>> namespaces =
        kept.stream().map(FunctionIdentifier::namespace).collect(toSet());
    List<FunctionIdentifier> gone = new ArrayList<>(Sets.difference(functions, kept));
    probes.stream().filter(probe -> !namespaces.contains(probe.namespace())).forEach(gone::add);
    for (FunctionIdentifier function : gone) {
      new Timeline(FolderStore.open(storeFolder()), function).drop(WriteOptions.SCRATCH);
      functions.remove(function);
      probes.remove(function);
    }
  }

  /** Waits for every engine even if one fails, so that none is still at work afterwards. */
  private <T> Map<Dialect, T> sideBySide(Function<Dialect, T> work) {
    Map<Dialect, CompletableFuture<T>> runs = new EnumMap<>(Dialect.class);
    engines()
        .forEach(
            dialect ->
                runs.put(
                    dialect, CompletableFuture.supplyAsync(() -> work.apply(dialect), threads)));
    await(
        CompletableFuture.allOf(runs.values().toArray(CompletableFuture<?>[]::new))
            .thenApply(none -> runs));
    Map<Dialect, T> results = new EnumMap<>(Dialect.class);
    runs.forEach((dialect, run) -> results.put(dialect, run.join()));
    return results;
  }

  /** Throws what the work threw. */
  static <T> T await(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
      throw e;
    }
  }
}
