package dev.icebergudf.cli.source.reader;

import com.google.common.io.CharStreams;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.ignore.IgnoreNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** The {@code .udfignore} files of the folders that a walk has entered. They work as Git's do. */
final class IgnoreFiles {
  static final String NAME = ".udfignore";

  private final Map<Path, IgnoreNode> rules = new HashMap<>();

  void enter(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    if (Files.isRegularFile(file)) {
      try (Reader reader = new UnicodeReader(Files.newInputStream(file))) {
        rules.put(
            folder.toAbsolutePath(),
            new IgnoreNode(
                CharStreams.readLines(reader).stream().map(FastIgnoreRule::new).toList()));
      } catch (CharacterCodingException e) {
        throw new IOException(file + " is not UTF-8 text", e);
      }
    }
  }

  /** The nearest file with a pattern for the path decides. */
  boolean ignores(Path path, boolean isFolder) {
    Path whole = path.toAbsolutePath();
    for (Path folder = whole.getParent(); folder != null; folder = folder.getParent()) {
      IgnoreNode node = rules.get(folder);
      String relative = folder.relativize(whole).toString().replace(File.separatorChar, '/');
      Boolean ignored = node == null ? null : node.checkIgnored(relative, isFolder);
      if (ignored != null) {
        return ignored;
      }
    }
    return false;
  }
}
