package dev.icebergudf.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Throwables;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.location.StoreCopy;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.Attribution;
import dev.icebergudf.server.store.Change.Operation;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.server.store.Parallel;
import dev.icebergudf.testing.FunctionDraft;
import dev.icebergudf.testing.S3Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A store that a test fills directly, with none of the checks and versions that publish adds. */
public record TestStore(String location) {
  /** A store that is yet to be made, in a new folder within the given one. */
  public static TestStore in(Path parent) {
    return new TestStore(parent.resolve("store").toString());
  }

  /** A store that is yet to be made in MinIO. Without that, the test is skipped. */
  public static TestStore inMinio() throws Exception {
    assumeTrue(S3Server.isInstalled(), "MinIO is not installed");
    return new TestStore(S3Server.use().newStore());
  }

  /** The message of a failure, and those of its causes. */
  public static String failureOf(ThrowingCallable action) {
    Throwable failure = catchThrowable(action);
    assertThat(failure).isNotNull();
    return Throwables.getCausalChain(failure).stream()
        .map(Throwable::getMessage)
        .collect(joining("\n"));
  }

  public Path folder() {
    return Path.of(location);
  }

  /** Gives each of the dotted names a function from int to int, in one write. */
  public void put(String sql, String... names) {
    put(scalar(sql), Stream.of(names).map(FunctionIdentifier::parse).toList());
  }

  /** Writes the metadata under each name that does not have it already. */
  public void put(FunctionMetadata metadata, List<FunctionIdentifier> functions) {
    write(
        (contents, batch) -> {
          for (FunctionIdentifier function : functions) {
            History history = contents.history(function);
            if (!contents.current(function).equals(Optional.of(metadata))) {
              batch.put(extended(history, Operation.PUBLISH, history.newMetadataFile()), metadata);
            }
          }
          return functions;
        });
  }

  /** Writes {@code name.name} for each name. */
  public List<FunctionIdentifier> putNamed(String... names) {
    List<FunctionIdentifier> functions =
        Stream.of(names).map(name -> new FunctionIdentifier(List.of(name), name)).toList();
    put(scalar("x"), functions);
    return functions;
  }

  public void drop(String name) {
    write(
        (contents, batch) -> {
          batch.put(dropped(contents.history(FunctionIdentifier.parse(name))));
          return name;
        });
  }

  public static History dropped(History history) {
    return extended(history, Operation.DROP, history.last().metadataFile());
  }

  public static FunctionMetadata scalar(String sql) {
    return FunctionDraft.of("n.f(x:int) int").is(sql).metadata();
  }

  public static FunctionMetadata secure(String sql) {
    return FunctionDraft.of("n.f(x:int) int").secure().is(sql).metadata();
  }

  /** Reads the store as it is now. */
  public <T> T read(Parallel.Task<Contents, T> reader) throws IOException {
    try (FunctionStore store = StoreLocation.parse(location).open()) {
      return reader.apply(store.contents());
    }
  }

  public List<String> names() throws IOException {
    return read(Contents::functions).stream().map(Object::toString).toList();
  }

  public History history(String name) throws IOException {
    return read(contents -> contents.history(FunctionIdentifier.parse(name)));
  }

  public FunctionMetadata current(String name) throws IOException {
    return read(contents -> contents.current(FunctionIdentifier.parse(name))).orElseThrow();
  }

  public String body(String name) throws IOException {
    return current(name).definitions().get(0).currentVersion().sqlFor("trino").orElseThrow().sql();
  }

  public Path currentFile(String name) throws IOException {
    History history = history(name);
    return folder().resolve(Layout.path(history.function())).resolve(history.last().metadataFile());
  }

  /** Every file of a store in a folder, with its text. */
  public Map<Path, String> files() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder())) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(file, Files.readString(file));
      }
    }
    return files;
  }

  public StoreCopy.Result copyTo(TestStore target) throws IOException {
    return StoreCopy.copy(StoreLocation.parse(location), StoreLocation.parse(target.location));
  }

  private void write(FunctionStore.Work<?> work) {
    try (FunctionStore store = StoreLocation.parse(location).openOrNew()) {
      store.write(work);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static History extended(History history, Operation operation, String file) {
    return history.plus(
        history.nextTime(Instant.now()), operation, file, OptionalInt.empty(), Attribution.NONE);
  }
}
