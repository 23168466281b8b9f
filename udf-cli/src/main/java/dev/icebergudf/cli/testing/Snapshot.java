package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.source.reader.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When each file of a library was last saved. Taking one now and then works on every file system
 * and with every editor's way to save, which the JDK's watch service does not.
 */
record Snapshot(Map<Path, Stamp> stamps) {
  record Stamp(FileTime saved, long size, @Nullable Object identity) {}

  /** Also looks at some files that may lie elsewhere. A folder that cannot be read has no files. */
  static Snapshot of(Path folder, Collection<Path> others) {
    try {
      return new Snapshot(Map.of()).plus(Sources.files(folder)).plus(others);
    } catch (IOException e) {
      return new Snapshot(Map.of());
    }
  }

  /** Adds those of some files that it lacks, as they are now. */
  Snapshot plus(Collection<Path> files) {
    Map<Path, Stamp> more = new HashMap<>(stamps);
    files.forEach(file -> stamp(file).ifPresent(stamp -> more.putIfAbsent(key(file), stamp)));
    return new Snapshot(more);
  }

  boolean differsIn(Path file, Snapshot earlier) {
    return !Objects.equals(stamps.get(key(file)), earlier.stamps.get(key(file)));
  }

  private static Path key(Path file) {
    return file.toAbsolutePath().normalize();
  }

  private static Optional<Stamp> stamp(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(new Stamp(now.lastModifiedTime(), now.size(), now.fileKey()));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }
}
