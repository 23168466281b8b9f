package dev.icebergudf.server.store.folder;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.server.store.Listing;
import dev.icebergudf.server.store.StoreJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a folder store. No content is remembered but listings, by {@link FolderListings}. */
final class FolderContents implements Contents {
  private final Path root;
  private final FolderListings listings;

  /** A server asks for each request whether the store is empty, and this one file can tell. */
  private volatile Optional<Path> knownPointer = Optional.empty();

  FolderContents(Path root) {
    this.root = root;
    this.listings = new FolderListings(root);
  }

  @Override
  public boolean isEmpty() throws IOException {
    Optional<Path> pointer = knownPointer.filter(Files::exists);
    if (pointer.isEmpty() && !isMissing(root)) {
      // A pointer that cannot be looked at counts, since that fails only its own function.
      pointer =
          functionFolders(root, Files::isReadable)
              .map(folder -> folder.resolve(FolderStore.POINTER))
              .filter(file -> !Files.notExists(file))
              .findFirst();
      knownPointer = pointer;
    }
    return pointer.isEmpty();
  }

  @Override
  public Listing listing(List<String> namespace) throws IOException {
    Path folder = root.resolve(Layout.path(namespace));
    return isMissing(folder) ? Listing.NONE : listings.of(folder, namespace.size());
  }

  @Override
  public History history(FunctionIdentifier function) throws IOException {
    Path folder = root.resolve(Layout.path(function));
    Optional<History> history = isMissing(folder) ? Optional.empty() : readPointer(root, folder);
    return history.orElseGet(() -> new History(function, List.of()));
  }

  @Override
  public List<History> histories() throws IOException {
    List<History> histories = new ArrayList<>();
    if (!isMissing(root)) {
      for (Path folder : functionFolders(root, namespace -> true).toList()) {
        readPointer(root, folder).ifPresent(histories::add);
      }
    }
    return histories;
  }

  @Override
  public Optional<String> currentFile(FunctionIdentifier function) throws IOException {
    return history(function).current().map(Change::metadataFile);
  }

  @Override
  public Optional<byte[]> bytes(FunctionIdentifier function, String metadataFile)
      throws IOException {
    return readIfPresent(Path.of(folder(function), metadataFile));
  }

  @Override
  public String location(FunctionIdentifier function, String metadataFile) {
    return Path.of(folder(function), metadataFile).toUri().toString();
  }

  @Override
  public String folder(FunctionIdentifier function) {
    return root.resolve(Layout.path(function)).toString();
  }

  /** A function's folder has no pointer until its first change is committed. */
  static Optional<History> readPointer(Path root, Path functionFolder) throws IOException {
    Path pointer = functionFolder.resolve(FolderStore.POINTER);
    return readIfPresent(pointer)
        .map(
            json ->
                StoreJson.readHistory(
                    pointer.toString(),
                    json,
                    function -> root.resolve(Layout.path(function)).equals(functionFolder)));
  }

  static Optional<byte[]> readIfPresent(Path file) throws IOException {
    try {
      return Optional.of(Files.readAllBytes(file));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  static List<String> children(Path folder) {
    try (Stream<Path> children = Files.list(folder)) {
      return children.map(child -> child.getFileName().toString()).sorted().toList();
    } catch (NotDirectoryException e) {
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The folders of all functions below a folder. It enters a namespace only when it gets there. */
  static Stream<Path> functionFolders(Path folder, Predicate<Path> enters) {
    return children(folder).stream()
        .flatMap(
            name -> {
              Path child = folder.resolve(name);
              if (name.startsWith(Layout.NAMESPACE_PREFIX) && enters.test(child)) {
                return functionFolders(child, enters);
              }
              return name.startsWith(Layout.FUNCTION_PREFIX) ? Stream.of(child) : Stream.empty();
            });
  }

  /** The system cannot tell this of a path that is too long, so its parents are asked too. */
  private static boolean isMissing(Path folder) {
    for (Path path = folder; path != null && !Files.exists(path); path = path.getParent()) {
      if (Files.notExists(path)) {
        return true;
      }
    }
    return false;
  }
}
