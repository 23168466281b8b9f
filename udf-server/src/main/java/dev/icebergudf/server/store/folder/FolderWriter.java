package dev.icebergudf.server.store.folder;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.server.store.Batch;
import dev.icebergudf.server.store.Batch.Update;
import dev.icebergudf.server.store.FailedWriteException;
import dev.icebergudf.server.store.HistoryFile;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.server.store.Parallel;
import dev.icebergudf.server.store.StoreJson;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes to a folder store, for the holder of its lock. All that takes space on the disk is written
 * first, and then each function changes by one rename.
 */
record FolderWriter(Path root) {
  private static final Logger LOG = LoggerFactory.getLogger(FolderWriter.class);

  /** One name will do under the lock, and the next write clears what a killed writer left. */
  private static final String PENDING = ".pending";

  FileChannel openLock() throws IOException {
    try {
      createFolder(root);
      return FileChannel.open(root.resolve(".lock"), CREATE, WRITE);
    } catch (IOException e) {
      throw FailedWriteException.nothingChanged(root, e);
    }
  }

  /** Makes the folder a store. */
  void mark(int formatVersion) throws IOException {
    try {
      replace(root, Layout.ROOT_FILE, StoreJson.marker(formatVersion));
    } catch (IOException e) {
      throw FailedWriteException.nothingChanged(root, e);
    }
  }

  void write(List<Update> updates) throws IOException {
    if (updates.isEmpty()) {
      return;
    }
    try {
      Parallel.forEach(updates, this::prepare);
    } catch (IOException e) {
      updates.forEach(update -> discard(update, e));
      throw FailedWriteException.nothingChanged(root, e);
    }
    int swapped = 0;
    try {
      for (Update update : updates) {
        swap(folder(update), FolderStore.POINTER);
        swapped++;
      }
      Parallel.forEach(updates, update -> sync(folder(update)));
    } catch (IOException e) {
      throw swapped == 0
          ? FailedWriteException.nothingChanged(root, e)
          : partlyChanged(updates.subList(0, swapped), updates.size(), e);
    } finally {
      stamp();
    }
  }

  private void prepare(Update update) throws IOException {
    Path folder = folder(update);
    createFolder(folder);
    for (Map.Entry<String, Batch.Source> file : update.files().entrySet()) {
      replace(folder, file.getKey(), file.getValue().read());
    }
    writePending(folder, StoreJson.history(HistoryFile.whole(update.history())));
  }

  /** Gives back the space of files that the store did not have whole. */
  private void discard(Update update, IOException failure) {
    try {
      Files.deleteIfExists(folder(update).resolve(PENDING));
      for (String file : update.files().keySet()) {
        Files.deleteIfExists(folder(update).resolve(file));
      }
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }

  private FailedWriteException partlyChanged(List<Update> changed, int wanted, IOException cause) {
    return new FailedWriteException(
        "%s of %s functions in %s have changed:\n%sMend the cause, and run the command again for any others."
            .formatted(
                changed.size(),
                wanted,
                root,
                changed.stream()
                    .map(update -> "  " + Printable.line(update.function()) + "\n")
                    .collect(joining())),
        cause);
  }

  /** Tells servers that their listings are out of date. Without it they find out in a second. */
  private void stamp() {
    try {
      writePending(root, StoreJson.bytes(UUID.randomUUID().toString()));
      swap(root, FolderStore.STAMP);
    } catch (IOException e) {
      LOG.warn("Cannot write {}: {}", root.resolve(FolderStore.STAMP), e.toString());
    }
  }

  private Path folder(Update update) {
    return root.resolve(Layout.path(update.function()));
  }

  private static void replace(Path folder, String file, byte[] bytes) throws IOException {
    writePending(folder, bytes);
    swap(folder, file);
    sync(folder);
  }

  private static void writePending(Path folder, byte[] bytes) throws IOException {
    Path pending = folder.resolve(PENDING);
    Files.deleteIfExists(pending);
    Files.write(pending, bytes);
    sync(pending);
  }

  private static void swap(Path folder, String file) throws IOException {
    Files.move(folder.resolve(PENDING), folder.resolve(file), ATOMIC_MOVE);
  }

  private static void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Path parent = Objects.requireNonNull(folder.getParent());
      createFolder(parent);
      Files.createDirectories(folder);
      sync(parent);
    }
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, READ)) {
      channel.force(true);
    }
  }
}
