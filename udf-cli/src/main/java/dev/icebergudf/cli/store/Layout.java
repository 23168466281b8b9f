package dev.icebergudf.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.icebergudf.catalog.FunctionIdentifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Where format version 1 keeps each thing. Folder names are short lower-case ASCII whatever the
 * function is called, so they mean the same on every file system and cannot leave the store.
 */
record Layout(Path root) {
  static final String NAMESPACE_PREFIX = "ns-";
  static final String FUNCTION_PREFIX = "fn-";
  static final Pattern METADATA_FILE = Pattern.compile("[0-9]+-[0-9a-f-]{36}\\.metadata\\.json");

  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9_]{1,64}");

  Path marker() {
    return root.resolve("iceberg-udf-store.json");
  }

  Path lock() {
    return root.resolve(".lock");
  }

  Path folder(List<String> namespace) {
    Path folder = root;
    for (String level : namespace) {
      folder = folder.resolve(NAMESPACE_PREFIX + encode(level));
    }
    return folder;
  }

  Path folder(FunctionIdentifier function) {
    return folder(function.namespace()).resolve(FUNCTION_PREFIX + encode(function.name()));
  }

  static Path pointer(Path functionFolder) {
    return functionFolder.resolve("current.json");
  }

  static String newMetadataFile(int changeNumber) {
    return String.format(Locale.ROOT, "%05d-%s.metadata.json", changeNumber, UUID.randomUUID());
  }

  /** The function that a folder's path spells, unless a level of it had to be hashed. */
  Optional<FunctionIdentifier> spelledBy(Path functionFolder) {
    List<String> levels = new ArrayList<>();
    for (Path part : root.relativize(functionFolder)) {
      String name = part.toString();
      levels.add(name.substring(name.indexOf('-') + 1));
    }
    if (levels.size() < 2 || !levels.stream().allMatch(PLAIN_NAME.asMatchPredicate())) {
      return Optional.empty();
    }
    int last = levels.size() - 1;
    return Optional.of(new FunctionIdentifier(levels.subList(0, last), levels.get(last)));
  }

  private static String encode(String name) {
    if (PLAIN_NAME.matcher(name).matches()) {
      return name;
    }
    // ASCII rules only: Unicode's case tables change from one JDK to the next.
    String hint = Ascii.toLowerCase(name).replaceAll("[^a-z0-9_]", "_");
    String hash = Hashing.sha256().hashString(name, UTF_8).toString();
    return hint.substring(0, Math.min(hint.length(), 31)) + "-" + hash.substring(0, 32);
  }
}
