package dev.icebergudf.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.rules.StoreMarker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Where a store keeps each thing, below its folder or its prefix. Folder names are short lower-case
 * ASCII whatever the function is called, so they mean the same on every file system and cannot
 * leave the store.
 */
public final class Layout {
  public static final String ROOT_FILE = StoreMarker.FILE;
  public static final String NAMESPACE_PREFIX = "ns-";
  public static final String FUNCTION_PREFIX = "fn-";
  public static final Pattern METADATA_FILE =
      Pattern.compile("[0-9]+-[0-9a-f-]{36}\\.metadata\\.json");
  public static final Pattern HISTORY_FILE =
      Pattern.compile("[0-9]+-[0-9a-f-]{36}\\.history\\.json");

  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9_]{1,64}");

  private Layout() {}

  public static String namespaceFolder(String level) {
    return NAMESPACE_PREFIX + encode(level);
  }

  public static String functionFolder(String name) {
    return FUNCTION_PREFIX + encode(name);
  }

  public static String path(List<String> namespace) {
    return namespace.stream().map(level -> namespaceFolder(level) + "/").collect(joining());
  }

  public static String path(FunctionIdentifier function) {
    return path(function.namespace()) + functionFolder(function.name());
  }

  static String newMetadataFile(int changeNumber) {
    return newFile(changeNumber, "metadata");
  }

  public static String newHistoryFile(int changeNumber) {
    return newFile(changeNumber, "history");
  }

  /** The function that a path within the store spells, unless a level of it had to be hashed. */
  public static Optional<FunctionIdentifier> spelledBy(Path functionFolder) {
    List<String> levels = new ArrayList<>();
    for (Path part : functionFolder) {
      String name = part.toString();
      levels.add(name.substring(name.indexOf('-') + 1));
    }
    if (levels.size() < 2 || !levels.stream().allMatch(PLAIN_NAME.asMatchPredicate())) {
      return Optional.empty();
    }
    int last = levels.size() - 1;
    return Optional.of(new FunctionIdentifier(levels.subList(0, last), levels.get(last)));
  }

  private static String newFile(int changeNumber, String kind) {
    return String.format(Locale.ROOT, "%05d-%s.%s.json", changeNumber, UUID.randomUUID(), kind);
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
