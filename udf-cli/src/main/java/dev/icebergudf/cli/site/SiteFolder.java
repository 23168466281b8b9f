package dev.icebergudf.cli.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A folder that holds a site, and may hold the user's own files too. Each file of the site ends in
 * a stamp: a comment with a hash of its name and its text. Only a file whose stamp fits is ever
 * replaced or removed, so a page that the user has edited or copied is safe as well. No list of
 * files is kept, and a run that was cut short leaves nothing to mend.
 */
final class SiteFolder {
  /** The text of a file, which is made only when it is written. */
  interface Content {
    String text() throws IOException;
  }

  private static final int MAX_NAMES_IN_MESSAGE = 10;

  private final Path folder;

  SiteFolder(Path folder) {
    this.folder = folder;
  }

  /**
   * Writes some files by their names, and removes every other page. Returns how many it removed.
   */
  int replaceWith(Map<String, Content> files) throws IOException {
    Files.createDirectories(folder);
    checkNothingIsInTheWay(files.keySet().stream().map(folder::resolve).toList());
    for (Map.Entry<String, Content> file : files.entrySet()) {
      write(file.getKey(), file.getValue().text());
    }
    int removed = 0;
    try (DirectoryStream<Path> pages =
        Files.newDirectoryStream(folder, "*" + FileNames.PAGE_EXTENSION)) {
      for (Path page : pages) {
        if (!files.containsKey(page.getFileName().toString()) && isStamped(page)) {
          Files.delete(page);
          removed++;
        }
      }
    }
    return removed;
  }

  private void checkNothingIsInTheWay(List<Path> files) throws IOException {
    List<String> foreign = new ArrayList<>();
    for (Path file : files) {
      if (Files.exists(file, NOFOLLOW_LINKS) && !isStamped(file)) {
        foreign.add(file.getFileName().toString());
      }
    }
    if (!foreign.isEmpty()) {
      int shown = Math.min(foreign.size(), MAX_NAMES_IN_MESSAGE);
      throw new IOException(
          "nothing is written, since %s has files in the way that docs did not write, or that were changed since: %s%s. Move them, or give another --into"
              .formatted(
                  folder,
                  String.join(", ", foreign.subList(0, shown)),
                  shown < foreign.size() ? " and " + (foreign.size() - shown) + " more" : ""));
    }
  }

  private void write(String name, String text) throws IOException {
    String lines = withUnixLineEnds(text).stripTrailing() + "\n";
    Path pending = folder.resolve("." + UUID.randomUUID() + ".pending");
    try {
      Files.writeString(pending, lines + stamp(name, lines));
      Files.move(pending, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(pending);
    }
  }

  private static boolean isStamped(Path file) throws IOException {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS) || !Files.isReadable(file)) {
      return false;
    }
    String text = withUnixLineEnds(new String(Files.readAllBytes(file), UTF_8));
    int lastLine = text.lastIndexOf('\n', text.length() - 2) + 1;
    return text.substring(lastLine)
        .equals(stamp(file.getFileName().toString(), text.substring(0, lastLine)));
  }

  /** Sites outlive releases, so the form of a stamp can never change. */
  private static String stamp(String name, String text) {
    String words =
        "Written by iceberg-udf docs " + Hashing.sha256().hashString(name + "\n" + text, UTF_8);
    return name.endsWith(FileNames.PAGE_EXTENSION)
        ? "<!-- " + words + " -->\n"
        : "/* " + words + " */\n";
  }

  /** Git may change the line ends of a site that is checked in. */
  private static String withUnixLineEnds(String text) {
    return text.replace("\r\n", "\n");
  }
}
