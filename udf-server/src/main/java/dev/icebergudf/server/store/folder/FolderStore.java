package dev.icebergudf.server.store.folder;

import dev.icebergudf.server.rules.StoreMarker;
import dev.icebergudf.server.store.Batch;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.server.store.NoSuchStoreException;
import dev.icebergudf.server.store.StoreException;
import dev.icebergudf.server.store.StoreJson;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A store in a folder. Writers take turns on the operating system's lock, so one that is killed
 * releases it. Readers take no lock: a file appears whole or not at all.
 */
public final class FolderStore implements FunctionStore {
  /** The file in each function's folder that holds its history. Renaming it commits a change. */
  static final String POINTER = "current.json";

  /** A file that gets new text after each write, which tells servers to list again. */
  static final String STAMP = ".stamp";

  private static final int FORMAT_VERSION = 1;

  /** A file lock belongs to the whole process, so threads take turns before they ask for it. */
  private static final Object PROCESS_LOCK = new Object();

  private final Path root;
  private final boolean mayBeNew;
  private final FolderContents contents;

  private FolderStore(Path folder, boolean mayBeNew) throws IOException {
    this.root = folder.toAbsolutePath();
    this.mayBeNew = mayBeNew;
    this.contents = new FolderContents(root);
    check();
  }

  /** Opens a store that exists. An empty folder is an empty store. */
  public static FunctionStore open(Path folder) throws IOException {
    return new FolderStore(folder, false);
  }

  /** Opens a store whose folder, if it is missing, is made by the first write. */
  public static FunctionStore openOrNew(Path folder) throws IOException {
    return new FolderStore(folder, true);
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
        if (!StoreMarker.isIn(root)) {
          writer.mark(FORMAT_VERSION);
        }
        check();
        Batch batch = new Batch();
        // The work gets new contents, since a listing from before the lock may be out of date.
        T result = work.run(new FolderContents(root), batch);
        writer.write(batch.updates());
        return result;
      }
    }
  }

  private void check() throws IOException {
    if (!StoreMarker.isIn(root)) {
      if (hasNothingYet()) {
        return;
      }
      // Look for the marker again, since a first publish may be writing it, and then functions.
      if (!StoreMarker.isIn(root)) {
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
