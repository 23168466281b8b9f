package dev.icebergudf.trinozip;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folders {@code src/since-N} and {@code src/before-N}, the two sides of Trino's changes. */
final class Shims {
  private static final Pattern SIDE = Pattern.compile("(?:since|before)-(\\d+)");

  private Shims() {}

  /** For each release that the modules have a shim for, the side that a given release is on. */
  static SortedMap<Integer, String> sides(List<Path> modules, int release) throws IOException {
    SortedMap<Integer, String> sides = new TreeMap<>();
    for (Path module : modules) {
      for (Path folder : MoreFiles.listFiles(module.resolve("src"))) {
        Matcher name = SIDE.matcher(folder.getFileName().toString());
        if (name.matches()) {
          int change = Integer.parseInt(name.group(1));
          sides.put(change, release >= change ? "since" : "before");
        }
      }
    }
    return sides;
  }
}
