package dev.icebergudf.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Writes to a store while holding its lock. The lock is the operating system's, so a writer that is
 * killed releases it. Readers take no lock: a file appears whole or not at all.
 */
public final class StoreWriter {
  /** A file lock belongs to the whole process, so threads take turns before they ask for it. */
  private static final Object PROCESS_LOCK = new Object();

  /** Work that reads the store and writes to it with no other writer in between. */
  public interface Work<T> {
    T run(StoreWriter writer) throws IOException;
  }

  private final Layout layout;

  private StoreWriter(Layout layout) {
    this.layout = layout;
  }

  static <T> T exclusively(Layout layout, Work<T> work) throws IOException {
    synchronized (PROCESS_LOCK) {
      createFolder(layout.root());
      try (FileChannel lock = FileChannel.open(layout.lock(), CREATE, WRITE)) {
        lock.lock();
        if (Files.notExists(layout.marker())) {
          replace(layout.marker(), StoreJson.marker());
        }
        return work.run(new StoreWriter(layout));
      }
    }
  }

  /** Writes a new metadata file and returns its name. Nothing reads it before {@link #commit}. */
  public String add(History history, FunctionMetadata metadata) throws IOException {
    Path folder = layout.folder(history.function());
    createFolder(folder);
    String name = Layout.newMetadataFile(history.changes().size() + 1);
    replace(folder.resolve(name), FunctionMetadataParser.toJson(metadata.withCanonicalTypes()));
    return name;
  }

  /** Swaps the function's pointer, which makes the last change of the history take effect. */
  public void commit(History history) throws IOException {
    replace(Layout.pointer(layout.folder(history.function())), StoreJson.pointer(history));
  }

  private static void replace(Path file, String text) throws IOException {
    // One name will do under the lock, and the next write clears what a killed writer left.
    Path pending = file.resolveSibling(".pending");
    Files.deleteIfExists(pending);
    Files.writeString(pending, text + "\n", UTF_8);
    sync(pending);
    Files.move(pending, file, ATOMIC_MOVE);
    sync(parent(file));
  }

  private static void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      createFolder(parent(folder));
      Files.createDirectories(folder);
      sync(parent(folder));
    }
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, READ)) {
      channel.force(true);
    }
  }

  private static Path parent(Path path) {
    return Objects.requireNonNull(path.toAbsolutePath().getParent());
  }
}
