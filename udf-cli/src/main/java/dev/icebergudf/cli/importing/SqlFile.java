package dev.icebergudf.cli.importing;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.io.CharStreams;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Splits a file into statements, at the semicolons that the engine's lexer finds. */
final class SqlFile {
  private static final int MAX_BYTES = 8 * 1024 * 1024;
  private static final int MAX_STATEMENTS = 50_000;

  private final Parser parser;
  private final String text;
  private final List<SyntaxNode> tokens;

  private SqlFile(Parser parser, String text) {
    this.parser = parser;
    this.text = text;
    this.tokens = parser.tokens(text);
  }

  /** Reads UTF-8, or UTF-16 with a byte order mark, and makes every line end a line feed. */
  static String read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder; give the .sql files in it");
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IOException(file + ": a file may be at most " + (MAX_BYTES >> 20) + " MiB");
    }
    try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
      return String.join("\n", CharStreams.readLines(reader));
    } catch (CharacterCodingException e) {
      throw new IOException(file + ": the file is not UTF-8 text; save it as UTF-8", e);
    }
  }

  static List<Statement> split(Parser parser, Path file, String text) {
    return new SqlFile(parser, text).statements(file);
  }

  private List<Statement> statements(Path file) {
    List<Statement> statements = new ArrayList<>();
    int line = 1;
    int counted = 0;
    for (int first = 0; first < tokens.size(); ) {
      int end = endOf(first);
      if (end > first) {
        checkArgument(
            statements.size() < MAX_STATEMENTS,
            "%s: a file may have at most %s statements",
            file,
            MAX_STATEMENTS);
        int start = startOf(first);
        line += CharMatcher.is('\n').countIn(text.substring(counted, start));
        counted = start;
        String before = text.substring(first == 0 ? 0 : startOf(first - 1) + 1, start);
        statements.add(new Statement(file, line, before, text.substring(start, startOf(end))));
      }
      first = end + 1;
    }
    return statements;
  }

  /**
   * The index of a statement's semicolon. A BEGIN block has semicolons of its own, so it ends at
   * the first where it parses, or else before the next statement that may make a function.
   */
  private int endOf(int first) {
    int firstEnd = nextSemicolon(first);
    int end = firstEnd;
    if (tokens.subList(first, end).stream().noneMatch(token -> token.says("BEGIN"))
        || !tokens.get(first).says("CREATE")) {
      return end;
    }
    while (end + 1 < tokens.size()
        && !tokens.get(end + 1).says("CREATE", "DROP", "USE")
        && !((end == firstEnd || closesBlock(end)) && isWhole(first, end))) {
      end = nextSemicolon(end + 1);
    }
    return end;
  }

  /** Parsing at every semicolon would take time that grows with the square of a block's length. */
  private boolean closesBlock(int semicolon) {
    return tokens.get(semicolon - 1).says("END");
  }

  private boolean isWhole(int first, int end) {
    return parser.statement(text.substring(startOf(first), startOf(end))) instanceof SyntaxNode;
  }

  private int nextSemicolon(int from) {
    return IntStream.range(from, tokens.size())
        .filter(i -> tokens.get(i).says(";"))
        .findFirst()
        .orElse(tokens.size());
  }

  private int startOf(int token) {
    return token < tokens.size() ? tokens.get(token).span().start() : text.length();
  }
}
