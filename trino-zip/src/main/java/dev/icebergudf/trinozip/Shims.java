package dev.icebergudf.trinozip;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A choice among the folders {@code src/since-N} and {@code src/before-N}, which are the two sides
 * of Trino's changes.
 *
 * @param sides for each release that has a shim, the side to take
 */
record Shims(SortedMap<Integer, String> sides) {
  private static final String SINCE = "since";
  private static final String BEFORE = "before";
  private static final Pattern FOLDER = Pattern.compile("(since|before)-(\\d+)");
  private static final Pattern SOURCE = Pattern.compile("/src/" + FOLDER + "/java/");

  /** For each shim that the modules have, the side that a release is on by its number. */
  static Shims nearest(List<Path> modules, int release) throws IOException {
    SortedMap<Integer, String> sides = new TreeMap<>();
    for (Path module : modules) {
      for (Path folder : MoreFiles.listFiles(module.resolve("src"))) {
        Matcher name = FOLDER.matcher(folder.getFileName().toString());
        if (name.matches()) {
          int change = Integer.parseInt(name.group(2));
          sides.put(change, release >= change ? SINCE : BEFORE);
        }
      }
    }
    return new Shims(sides);
  }

  /** The same choice, but with the other side of each shim that one of these sources is in. */
  Shims avoiding(Collection<Path> sources) {
    SortedMap<Integer, String> other = new TreeMap<>(sides);
    for (Path source : sources) {
      Matcher name = SOURCE.matcher(source.toString());
      if (name.find()) {
        other.put(Integer.valueOf(name.group(2)), name.group(1).equals(SINCE) ? BEFORE : SINCE);
      }
    }
    return new Shims(other);
  }

  /** The folders' names. */
  @Override
  public String toString() {
    return String.join(
        ", ",
        sides.entrySet().stream().map(side -> side.getValue() + "-" + side.getKey()).toList());
  }
}
