package dev.icebergudf.cli.store;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.InvalidMetadataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder of published functions. It caches nothing, so every read sees the latest commit. */
public final class FunctionStore implements AutoCloseable {
  private final Layout layout;

  private FunctionStore(Path folder) {
    this.layout = new Layout(folder.toAbsolutePath());
  }

  /** Opens a store that exists. An empty folder is an empty store. */
  public static FunctionStore open(Path folder) throws IOException {
    FunctionStore store = new FunctionStore(folder);
    store.check();
    return store;
  }

  /** Opens a store whose folder, if it is missing, is made by the first write. */
  public static FunctionStore openOrNew(Path folder) throws IOException {
    return Files.notExists(folder) ? new FunctionStore(folder) : open(folder);
  }

  public static boolean isStore(Path folder) {
    return Files.exists(new Layout(folder).marker());
  }

  /** Fails unless the folder is there, and is a store in a format that this release reads. */
  public void check() throws IOException {
    Path root = layout.root();
    if (!Files.isDirectory(root)) {
      String reason = Files.notExists(root) ? "publish makes one" : "it is not a folder";
      throw new StoreException("There is no store at " + root + ": " + reason);
    }
    // Look for the marker last, since a first publish may be writing it, and then functions.
    if (!isStore(root) && isEmpty(root)) {
      return;
    }
    if (!isStore(root)) {
      throw new StoreException(
          "%s is not a store: it holds other files, and no %s"
              .formatted(root, layout.marker().getFileName()));
    }
    int version = StoreJson.readFormatVersion(layout.marker());
    if (version != StoreJson.FORMAT_VERSION) {
      throw new StoreException(
          "The store %s has format version %s, and this release reads only %s: upgrade iceberg-udf"
              .formatted(root, version, StoreJson.FORMAT_VERSION));
    }
  }

  public Listings listings() {
    return new Listings(layout);
  }

  public History history(FunctionIdentifier function) throws IOException {
    return StoreJson.readPointer(layout, layout.folder(function))
        .orElseGet(() -> new History(function, List.of()));
  }

  public Path metadataFile(FunctionIdentifier function, Change change) {
    return layout.folder(function).resolve(change.metadataFile());
  }

  /** Reads the metadata file that a change names. */
  public FunctionMetadata read(FunctionIdentifier function, Change change) throws IOException {
    Path file = metadataFile(function, change);
    try {
      return FunctionMetadataParser.fromJson(Files.readAllBytes(file));
    } catch (InvalidMetadataException e) {
      throw StoreException.damaged(file, String.valueOf(e.getMessage()), e);
    } catch (NoSuchFileException e) {
      throw StoreException.damaged(layout.folder(function), file.getFileName() + " is missing", e);
    }
  }

  /** Waits until no other thread or process is writing to the store, and then does the work. */
  public <T> T write(StoreWriter.Work<T> work) throws IOException {
    return StoreWriter.exclusively(
        layout,
        writer -> {
          check();
          return work.run(writer);
        });
  }

  private static boolean isEmpty(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .map(child -> child.getFileName().toString())
          .allMatch(name -> name.startsWith(".") || name.equals("lost+found"));
    }
  }

  @Override
  public void close() {}

  @Override
  public String toString() {
    return layout.root().toString();
  }
}
