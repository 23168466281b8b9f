package dev.icebergudf.server.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A store in a folder. Writers take turns on the operating system's lock, so one that is killed
 * releases it. Readers take no lock: a file appears whole or not at all.
 */
final class FolderStore implements FunctionStore {
  private static final int FORMAT_VERSION = 1;

  /** A file lock belongs to the whole process, so threads take turns before they ask for it. */
  private static final Object PROCESS_LOCK = new Object();

  private final Path root;
  private final boolean mayBeNew;
  private final FolderContents contents;

  private FolderStore(Path root, boolean mayBeNew) {
    this.root = root;
    this.mayBeNew = mayBeNew;
    this.contents = new FolderContents(root);
  }

  static FolderStore open(Path folder, boolean mayBeNew) throws IOException {
    FolderStore store = new FolderStore(folder.toAbsolutePath(), mayBeNew);
    store.check();
    return store;
  }

  @Override
  public Contents contents() throws IOException {
    check();
    return contents;
  }

  @Override
  public <T> T write(Work<T> work) throws IOException {
    synchronized (PROCESS_LOCK) {
      FolderWriter writer = new FolderWriter(root);
      try (FileChannel lock = writer.openLock()) {
        lock.lock();
        if (!FunctionStore.isStore(root)) {
          writer.mark(FORMAT_VERSION);
        }
        check();
        Batch batch = new Batch();
        // Contents of its own, since a writer can trust no listing from before it had the lock.
        T result = work.run(new FolderContents(root), batch);
        writer.write(batch.updates());
        return result;
      }
    }
  }

  private void check() throws IOException {
    if (!FunctionStore.isStore(root)) {
      if (hasNothingYet()) {
        return;
      }
      // Look for the marker again, since a first publish may be writing it, and then functions.
      if (!FunctionStore.isStore(root)) {
        throw StoreException.notAStore(root);
      }
    }
    Path marker = root.resolve(Layout.ROOT_FILE);
    StoreJson.read(
        marker.toString(),
        Files.readAllBytes(marker),
        json -> StoreJson.checkVersion(json, root, List.of(FORMAT_VERSION), "a folder"));
  }

  private boolean hasNothingYet() throws IOException {
    if (Files.notExists(root)) {
      if (mayBeNew) {
        return true;
      }
      throw new NoSuchStoreException(root, "publish makes one");
    }
    if (!Files.isDirectory(root)) {
      throw new NoSuchStoreException(root, "it is not a folder");
    }
    return FolderContents.children(root).stream()
        .allMatch(name -> name.startsWith(".") || name.equals("lost+found"));
  }

  @Override
  public void close() {}

  @Override
  public String toString() {
    return root.toString();
  }
}
