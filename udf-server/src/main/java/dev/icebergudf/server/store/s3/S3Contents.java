package dev.icebergudf.server.store.s3;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Table;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.server.store.Listing;
import dev.icebergudf.server.store.Parallel;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One state of a store in S3. The root answers listings, and all that it names is immutable. */
final class S3Contents implements Contents {
  private final Bucket bucket;
  private final S3Root root;
  private final Optional<String> etag;
  private final Map<List<String>, Listing> listings;

  /** The ETag is the root object's. A store that is yet to be made has none. */
  S3Contents(Bucket bucket, S3Root root, Optional<String> etag) {
    this.bucket = bucket;
    this.root = root;
    this.etag = etag;
    this.listings = listings(root);
  }

  S3Root root() {
    return root;
  }

  Optional<String> etag() {
    return etag;
  }

  @Override
  public boolean isEmpty() {
    return root.functions().isEmpty();
  }

  @Override
  public Listing listing(List<String> namespace) {
    return listings.getOrDefault(namespace, Listing.NONE);
  }

  @Override
  public History history(FunctionIdentifier function) throws IOException {
    return chain(function).history();
  }

  HistoryChain chain(FunctionIdentifier function) throws IOException {
    return HistoryChain.read(this, function, root.entry(function).map(S3Root.Entry::historyFile));
  }

  @Override
  public List<History> histories() throws IOException {
    return Parallel.map(root.functions().keySet(), this::history);
  }

  @Override
  public Optional<String> currentFile(FunctionIdentifier function) {
    return root.entry(function).flatMap(S3Root.Entry::metadataFile);
  }

  @Override
  public Optional<byte[]> bytes(FunctionIdentifier function, String file) throws IOException {
    Optional<Bucket.StoredObject> object = bucket.get(key(function, file));
    return object.isEmpty() ? Optional.empty() : Optional.of(object.get().bytes().read());
  }

  @Override
  public String location(FunctionIdentifier function, String file) {
    return bucket.prefix().uri(key(function, file));
  }

  @Override
  public String folder(FunctionIdentifier function) {
    return bucket.prefix().uri(Layout.path(function));
  }

  static String key(FunctionIdentifier function, String file) {
    return Layout.path(function) + "/" + file;
  }

  private static Map<List<String>, Listing> listings(S3Root root) {
    Table<List<String>, String, List<String>> namespaces = HashBasedTable.create();
    Table<List<String>, String, FunctionIdentifier> functions = HashBasedTable.create();
    Set<List<String>> existing = new HashSet<>();
    root.functions()
        .forEach(
            (function, entry) -> {
              List<String> namespace = function.namespace();
              if (entry.metadataFile().isPresent()) {
                functions.put(namespace, Layout.functionFolder(function.name()), function);
              }
              while (existing.add(namespace) && !namespace.isEmpty()) {
                List<String> parent = namespace.subList(0, namespace.size() - 1);
                namespaces.put(
                    parent, Layout.namespaceFolder(namespace.get(parent.size())), namespace);
                namespace = parent;
              }
            });
    return Maps.toMap(
        existing,
        namespace ->
            new Listing(
                true,
                ImmutableSortedMap.copyOf(namespaces.row(namespace)),
                ImmutableSortedMap.copyOf(functions.row(namespace))));
  }
}
