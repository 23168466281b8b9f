package dev.icebergudf.server.store.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableSortedMap;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.server.store.Listing;
import dev.icebergudf.server.store.StoreException;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lists the namespaces of a folder store, and remembers each listing until the store's stamp
 * changes, or for a second at most: a writer that is killed leaves the old stamp, and so does a
 * file that is restored by hand. A new scan reads only the pointers that have changed.
 *
 * <p>A function whose pointer cannot be read never fails a listing.
 */
final class FolderListings {
  private static final Logger LOG = LoggerFactory.getLogger(FolderListings.class);
  private static final Duration MAX_AGE = Duration.ofSeconds(1);

  /** What tells that a file has been written or replaced. */
  private record FileVersion(@Nullable Object key, FileTime modified, long size) {}

  private record Entry(FunctionIdentifier function, boolean live) {}

  private record Pointer(FileVersion version, Optional<Entry> entry) {}

  private record Scan(String stamp, Stopwatch age, Listing listing) {
    boolean holds(String currentStamp) {
      return stamp.equals(currentStamp) && age.elapsed().compareTo(MAX_AGE) < 0;
    }
  }

  private final Path root;
  private final Map<Path, Scan> scans = new ConcurrentHashMap<>();
  private final Map<Path, Pointer> pointers = new ConcurrentHashMap<>();

  FolderListings(Path root) {
    this.root = root;
  }

  /** Lists a folder that exists, whose namespace has the given number of levels. */
  Listing of(Path folder, int depth) throws IOException {
    // The stamp is read first, so that a write during the scan leaves the scan out of date.
    String stamp =
        FolderContents.readIfPresent(root.resolve(FolderStore.STAMP))
            .map(bytes -> new String(bytes, UTF_8))
            .orElse("");
    // Requests that wait here share the scan of the first.
    return scans
        .compute(
            folder,
            (key, last) -> last != null && last.holds(stamp) ? last : scan(folder, depth, stamp))
        .listing();
  }

  private Scan scan(Path folder, int depth, String stamp) {
    ImmutableSortedMap.Builder<String, List<String>> children = ImmutableSortedMap.naturalOrder();
    ImmutableSortedMap.Builder<String, FunctionIdentifier> live = ImmutableSortedMap.naturalOrder();
    boolean exists = false;
    for (String name : FolderContents.children(folder)) {
      Optional<Entry> entry = Optional.empty();
      if (name.startsWith(Layout.FUNCTION_PREFIX)) {
        entry = entry(folder.resolve(name));
        entry.filter(Entry::live).ifPresent(found -> live.put(name, found.function()));
      } else if (name.startsWith(Layout.NAMESPACE_PREFIX)) {
        // A folder's name may be a hash, so a function below it has to tell the namespace's name.
        entry =
            FolderContents.functionFolders(folder.resolve(name), Files::exists)
                .flatMap(function -> entry(function).stream())
                .findFirst();
        entry.ifPresent(
            found -> children.put(name, found.function().namespace().subList(0, depth + 1)));
      }
      exists |= entry.isPresent();
    }
    Listing listing = new Listing(exists, children.buildOrThrow(), live.buildOrThrow());
    return new Scan(stamp, Stopwatch.createStarted(), listing);
  }

  private Optional<Entry> entry(Path folder) {
    try {
      BasicFileAttributes file =
          Files.readAttributes(folder.resolve(FolderStore.POINTER), BasicFileAttributes.class);
      FileVersion version = new FileVersion(file.fileKey(), file.lastModifiedTime(), file.size());
      Pointer pointer = pointers.get(folder);
      if (pointer == null || !pointer.version().equals(version)) {
        pointer = new Pointer(version, read(folder));
        pointers.put(folder, pointer);
      }
      return pointer.entry();
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      return unreadable(folder, e);
    }
  }

  private Optional<Entry> read(Path folder) throws IOException {
    try {
      return FolderContents.readPointer(root, folder)
          .map(history -> new Entry(history.function(), history.current().isPresent()));
    } catch (StoreException e) {
      return unreadable(folder, e);
    }
  }

  /** It stays in the listing where its name is known, so that loading it tells what is wrong. */
  private Optional<Entry> unreadable(Path folder, Exception failure) {
    String reason = Printable.line(String.valueOf(failure.getMessage()));
    LOG.warn("Cannot read the function in {}: {}", folder, reason);
    return Layout.spelledBy(root.relativize(folder)).map(function -> new Entry(function, true));
  }
}
