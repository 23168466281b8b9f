package dev.icebergudf.cli.testing.engines;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.cli.publish.WriteOptions;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.server.store.Attribution;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.folder.FolderStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A scratch store, its server, and a session in each engine. Each engine has a table catalog of its
 * own, so that each runs the set-up statements for itself.
 */
public final class Engines implements AutoCloseable {
  /** Nobody else reads the scratch store, so its functions may change in any way. */
  private static final WriteOptions ANY_CHANGE =
      new WriteOptions(
          Attribution.NONE,
          (edits, stored) -> {},
          /* dryRun= */ false,
          /* allowRemoval= */ true,
          /* allowExposure= */ true);

  private final EngineSettings settings;
  private final Consumer<String> progress;
  private final List<Sandbox> sandboxes = new ArrayList<>();
  private final List<Session> sessions = new ArrayList<>();
  private final Set<FunctionIdentifier> functions = new HashSet<>();
  private final Set<FunctionIdentifier> probes = new HashSet<>();
  private @Nullable ServedStore served;
  private @Nullable FunctionServer server;

  /** Starts nothing yet. */
  public Engines(EngineSettings settings, Consumer<String> progress) {
    this.settings = settings;
    this.progress = progress;
  }

  /** Makes these the functions that can be called. The first time, it also starts the engines. */
  public void load(List<SourceFile> library) throws IOException {
    Sandbox.checkJdks(settings.dialects());
    while (sandboxes.size() < settings.releases().size()) {
      sandboxes.add(Sandbox.start(progress));
    }
    dropAllBut(library);
    publish(library, functions);
    if (server == null) {
      served = new ServedStore(FolderStore.open(storeFolder()));
      server = FunctionServer.start(served, ServerOptions.loopback(0));
      for (EngineRelease release : settings.releases()) {
        Sandbox sandbox = sandboxes.get(sessions.size());
        URI uri = server.uri();
        sessions.add(
            new Session(
                release,
                () -> start(sandbox, release, uri),
                sandbox::clearTableCatalog,
                settings.timeout()));
      }
    }
  }

  /** Adds functions that are there only to ask the engines something. */
  public void add(List<Probes> all) throws IOException {
    publish(all.stream().flatMap(each -> each.sources().stream()).toList(), probes);
  }

  /**
   * Has the engines call the functions of another store, in place of the library's, for a while.
   */
  public <T> T whileServing(Contents store, Supplier<T> work) {
    checkState(settings.changing(), "The engines would keep the functions that they have");
    return requireNonNull(served).whileServing(store, work);
  }

  /** There is one for each engine, once a library is loaded. */
  public List<Session> sessions() {
    return List.copyOf(sessions);
  }

  @Override
  public void close() {
    sessions.forEach(Session::close);
    if (server != null) {
      server.close();
    }
    sandboxes.forEach(Sandbox::close);
  }

  private Engine start(Sandbox sandbox, EngineRelease release, URI server) {
    // The author of a secure function may see its body.
    Map<String, String> options = new HashMap<>(Map.of("allow-secure-inlining", "true"));
    if (settings.changing()) {
      options.put("cache-ttl", "0s");
    }
    try {
      return sandbox.start(
          sandbox.configure(release).addFunctions(server, options).addTryFunction());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path storeFolder() {
    return sandboxes.get(0).folder().resolve("store");
  }

  private void publish(List<SourceFile> sources, Set<FunctionIdentifier> published)
      throws IOException {
    new Publisher(FolderStore.openOrNew(storeFolder()), ANY_CHANGE).publish(sources);
    sources.forEach(source -> published.add(source.identifier()));
  }

  /** An old probe stays, unless its namespace has gone and so may return in other letter case. */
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
}
