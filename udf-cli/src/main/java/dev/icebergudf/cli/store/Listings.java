package dev.icebergudf.cli.store;

import dev.icebergudf.catalog.FunctionIdentifier;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a store holds. A namespace exists once a function has been published in it or below it. A
 * function whose pointer cannot be read never fails a listing.
 */
public final class Listings {
  private static final Logger LOG = LoggerFactory.getLogger(Listings.class);

  private record Entry(FunctionIdentifier function, boolean live) {}

  private interface FolderReader<T> {
    Optional<T> read(Path folder) throws IOException;
  }

  private final Layout layout;

  Listings(Layout layout) {
    this.layout = layout;
  }

  public boolean hasNamespace(List<String> namespace) throws IOException {
    return anyEntryBelow(layout.folder(namespace)).isPresent();
  }

  /** The namespaces one level below a parent, after a {@link Page#next} or from "". */
  public Page<List<String>> namespaces(List<String> parent, String after, int limit)
      throws IOException {
    return page(
        children(layout.folder(parent), Layout.NAMESPACE_PREFIX, after),
        limit,
        folder ->
            anyEntryBelow(folder)
                .map(entry -> entry.function().namespace().subList(0, parent.size() + 1)));
  }

  /** The functions of one namespace that are not dropped, after a {@link Page#next} or from "". */
  public Page<FunctionIdentifier> functions(List<String> namespace, String after, int limit)
      throws IOException {
    return page(
        children(layout.folder(namespace), Layout.FUNCTION_PREFIX, after),
        limit,
        folder -> entry(folder).filter(Entry::live).map(Entry::function));
  }

  /** Every function in the store that is not dropped. */
  public List<FunctionIdentifier> allFunctions() throws IOException {
    List<FunctionIdentifier> functions = new ArrayList<>();
    collect(List.of(), functions);
    return functions;
  }

  private void collect(List<String> parent, List<FunctionIdentifier> functions) throws IOException {
    for (List<String> namespace : namespaces(parent, "", Integer.MAX_VALUE).items()) {
      functions.addAll(functions(namespace, "", Integer.MAX_VALUE).items());
      collect(namespace, functions);
    }
  }

  private static <T> Page<T> page(List<Path> folders, int limit, FolderReader<T> reader)
      throws IOException {
    List<T> items = new ArrayList<>();
    String position = "";
    for (Path folder : folders) {
      Optional<T> item = reader.read(folder);
      if (item.isPresent()) {
        if (items.size() == limit) {
          return new Page<>(items, Optional.of(position));
        }
        items.add(item.get());
        position = folder.getFileName().toString();
      }
    }
    return new Page<>(items, Optional.empty());
  }

  private static List<Path> children(Path folder, String prefix, String after) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .map(child -> child.getFileName().toString())
          .filter(name -> name.startsWith(prefix) && name.compareTo(after) > 0)
          .sorted()
          .map(folder::resolve)
          .toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  private Optional<Entry> anyEntryBelow(Path folder) throws IOException {
    if (Files.isRegularFile(folder)) {
      return Optional.empty();
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        String name = child.getFileName().toString();
        Optional<Entry> entry = Optional.empty();
        if (name.startsWith(Layout.FUNCTION_PREFIX)) {
          entry = entry(child);
        } else if (name.startsWith(Layout.NAMESPACE_PREFIX)) {
          entry = anyEntryBelow(child);
        }
        if (entry.isPresent()) {
          return entry;
        }
      }
      return Optional.empty();
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private Optional<Entry> entry(Path functionFolder) {
    try {
      return StoreJson.readPointer(layout, functionFolder)
          .map(history -> new Entry(history.function(), history.current().isPresent()));
    } catch (IOException | StoreException e) {
      // Keep it in the listing where its name is known, so that loading it tells what is wrong.
      LOG.warn("Cannot read the function in {}: {}", functionFolder, e.getMessage());
      return layout.spelledBy(functionFolder).map(function -> new Entry(function, true));
    }
  }
}
