package dev.icebergudf.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableSortedMap;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lists the namespaces of a folder store, and remembers each listing until a writer changes the
 * store's stamp. Not every change has one: a writer may be killed before it writes the stamp, and a
 * file may be restored by hand. So a listing is also checked against the files once it is a second
 * old, and only the pointers that have changed are read again.
 *
 * <p>A function whose pointer cannot be read never fails a listing.
 */
final class FolderListings {
  private static final Logger LOG = LoggerFactory.getLogger(FolderListings.class);
  private static final Duration TRUSTED_FOR = Duration.ofSeconds(1);

  /** It differs once a file has been written or replaced. */
  private record FileVersion(@Nullable Object key, FileTime modified, long size) {
    static FileVersion of(Path path) throws IOException {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return new FileVersion(file.fileKey(), file.lastModifiedTime(), file.size());
    }
  }

  private record Entry(FunctionIdentifier function, boolean live) {}

  private record Pointer(FileVersion version, Optional<Entry> entry) {}

  private record Scan(
      Optional<String> stamp, Stopwatch age, Listing listing, Map<Path, Pointer> pointers) {}

  private final Path root;
  private final ConcurrentMap<Path, Namespace> namespaces = new ConcurrentHashMap<>();

  FolderListings(Path root) {
    this.root = root;
  }

  /** Lists a folder that exists, whose namespace has the given number of levels. */
  Listing of(Path folder, int depth) throws IOException {
    return namespaces.computeIfAbsent(folder, unused -> new Namespace(folder, depth)).listing();
  }

  private final class Namespace {
    private final Path folder;
    private final int depth;
    private volatile @Nullable Scan last;

    Namespace(Path folder, int depth) {
      this.folder = folder;
      this.depth = depth;
    }

    Listing listing() throws IOException {
      Scan scan = last;
      return scan != null && isTrusted(scan) ? scan.listing() : refreshed();
    }

    /** Requests that wait here share the scan of the first. */
    private synchronized Listing refreshed() throws IOException {
      Scan scan = last;
      if (scan == null || !isTrusted(scan)) {
        scan = scan(scan == null ? Map.of() : scan.pointers());
        last = scan;
      }
      return scan.listing();
    }

    private boolean isTrusted(Scan scan) throws IOException {
      return scan.age().elapsed().compareTo(TRUSTED_FOR) < 0 && scan.stamp().equals(stamp());
    }

    private Optional<String> stamp() throws IOException {
      return FolderContents.readIfPresent(root.resolve(Layout.STAMP))
          .map(bytes -> new String(bytes, UTF_8));
    }

    private Scan scan(Map<Path, Pointer> known) throws IOException {
      // The stamp is read first, so that a write during the scan leaves the scan out of date.
      Optional<String> stamp = stamp();
      Pointers pointers = new Pointers(known);
      ImmutableSortedMap.Builder<String, List<String>> children = ImmutableSortedMap.naturalOrder();
      ImmutableSortedMap.Builder<String, FunctionIdentifier> live =
          ImmutableSortedMap.naturalOrder();
      boolean exists = false;
      for (String name : FolderContents.children(folder)) {
        Optional<Entry> entry = pointers.anyEntry(folder.resolve(name));
        if (entry.isPresent()) {
          exists = true;
          FunctionIdentifier function = entry.get().function();
          if (name.startsWith(Layout.NAMESPACE_PREFIX)) {
            children.put(name, function.namespace().subList(0, depth + 1));
          } else if (entry.get().live()) {
            live.put(name, function);
          }
        }
      }
      Listing listing = new Listing(exists, children.buildOrThrow(), live.buildOrThrow());
      return new Scan(stamp, Stopwatch.createStarted(), listing, pointers.seen);
    }
  }

  /** Reads pointers for one scan, given those of the scan before. */
  private final class Pointers {
    private final Map<Path, Pointer> known;
    private final Map<Path, Pointer> seen = new HashMap<>();

    Pointers(Map<Path, Pointer> known) {
      this.known = known;
    }

    /** The function of a function's folder, or any function below a namespace's. */
    Optional<Entry> anyEntry(Path folder) throws IOException {
      String name = folder.getFileName().toString();
      if (name.startsWith(Layout.FUNCTION_PREFIX)) {
        return entry(folder);
      }
      if (name.startsWith(Layout.NAMESPACE_PREFIX)) {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
          for (Path child : children) {
            Optional<Entry> entry = anyEntry(child);
            if (entry.isPresent()) {
              return entry;
            }
          }
        } catch (NoSuchFileException | NotDirectoryException e) {
          return Optional.empty();
        }
      }
      return Optional.empty();
    }

    private Optional<Entry> entry(Path folder) {
      try {
        FileVersion version = FileVersion.of(folder.resolve(Layout.POINTER));
        Pointer pointer = known.get(folder);
        if (pointer == null || !pointer.version().equals(version)) {
          pointer = new Pointer(version, read(folder));
        }
        seen.put(folder, pointer);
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
      LOG.warn(
          "Cannot read the function in {}: {}",
          folder,
          Printable.line(String.valueOf(failure.getMessage())));
      return Layout.spelledBy(root.relativize(folder)).map(function -> new Entry(function, true));
    }
  }
}
