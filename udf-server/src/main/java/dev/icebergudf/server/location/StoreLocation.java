package dev.icebergudf.server.location;

import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.folder.FolderStore;
import dev.icebergudf.server.store.s3.S3Prefix;
import dev.icebergudf.server.store.s3.S3Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a store is. */
public sealed interface StoreLocation {
  /** Reads a folder's path, or {@code s3://bucket/prefix}. */
  static StoreLocation parse(String text) {
    Matcher uri = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):/").matcher(text);
    if (!uri.lookingAt()) {
      return new Folder(Path.of(text));
    }
    if (!uri.group(1).equalsIgnoreCase("s3")) {
      throw new IllegalArgumentException(
          "The scheme '%s' is not supported: a store is a folder's path, or s3://bucket/prefix"
              .formatted(uri.group(1)));
    }
    return new S3(S3Prefix.parse(text));
  }

  /** Opens a store that exists. */
  FunctionStore open() throws IOException;

  /** Opens a store that, if it is missing, is made by the first write. */
  FunctionStore openOrNew() throws IOException;

  /** Whether the other location is this one, or lies below it. Neither need exist. */
  boolean contains(StoreLocation other) throws IOException;

  /** A folder on a file system. */
  record Folder(Path path) implements StoreLocation {
    @Override
    public FunctionStore open() throws IOException {
      return FolderStore.open(path);
    }

    @Override
    public FunctionStore openOrNew() throws IOException {
      return FolderStore.openOrNew(path);
    }

    @Override
    public boolean contains(StoreLocation other) throws IOException {
      return other instanceof Folder folder && folder.canonicalPath().startsWith(canonicalPath());
    }

    /** Unlike {@link Path#toRealPath}, this follows links in a path whose end does not exist. */
    private Path canonicalPath() throws IOException {
      return path.toFile().getCanonicalFile().toPath();
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }

  /** A prefix in a bucket. */
  record S3(S3Prefix prefix) implements StoreLocation {
    @Override
    public FunctionStore open() throws IOException {
      return S3Store.open(prefix, false);
    }

    @Override
    public FunctionStore openOrNew() throws IOException {
      return S3Store.open(prefix, true);
    }

    @Override
    public boolean contains(StoreLocation other) {
      return other instanceof S3 s3 && s3.prefix.uri("").startsWith(prefix.uri(""));
    }

    @Override
    public String toString() {
      return prefix.toString();
    }
  }
}
