package dev.icebergudf.cli.script;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.io.CharStreams;
import dev.icebergudf.cli.syntax.Parser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** The text of a script of SQL, a notebook or a program. */
public record ScriptFile(Path path, String text) {
  private static final int MAX_BYTES = 8 * 1024 * 1024;
  private static final int MAX_STATEMENTS = 50_000;

  /** Reads UTF-8, or UTF-16 with a byte order mark, and makes every line end a line feed. */
  public static ScriptFile read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder; give the .sql or .py files in it");
    }
    if (hasEnding(file, ".ipynb") || hasEnding(file, ".dbc")) {
      throw new IOException(
          file + ": export the notebook as a source file, which ends in .sql or .py");
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IOException(file + ": a file may be at most " + (MAX_BYTES >> 20) + " MiB");
    }
    try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
      return new ScriptFile(file, String.join("\n", CharStreams.readLines(reader)));
    } catch (CharacterCodingException e) {
      throw new IOException(file + ": the file is not UTF-8 text; save it as UTF-8", e);
    }
  }

  /** Its statements in order, with whatever else in it may define a function. */
  public List<Statement> statements(Parser parser) {
    return split(parser, scripts(other -> !FunctionMention.in(other, 1).isEmpty()));
  }

  /**
   * Its stretches of SQL, each of any number of statements, which it takes no parser to find.
   *
   * @param matters says which of its other texts, such as strings of Python, to give too, each with
   *     its obstacle
   */
  public List<Statement> scripts(Predicate<String> matters) {
    return Notebook.of(this)
        .map(notebook -> notebook.scripts(matters).toList())
        .orElseGet(() -> List.of(Statement.of(path, 1, text, Statement.Origin.SCRIPT)));
  }

  /** The statements of its {@link #scripts}, in order. */
  public List<Statement> split(Parser parser, List<Statement> scripts) {
    List<Statement> statements =
        scripts.stream()
            .flatMap(
                each ->
                    each.obstacle().isPresent()
                        ? Stream.of(each)
                        : StatementSplitter.split(parser, each))
            .limit(MAX_STATEMENTS + 1)
            .toList();
    checkArgument(
        statements.size() <= MAX_STATEMENTS,
        "%s: a file may have at most %s statements",
        path,
        MAX_STATEMENTS);
    return statements;
  }

  static boolean hasEnding(Path file, String ending) {
    return Ascii.toLowerCase(file.toString()).endsWith(ending);
  }
}
