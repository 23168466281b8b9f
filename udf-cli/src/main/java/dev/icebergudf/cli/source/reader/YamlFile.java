package dev.icebergudf.cli.source.reader;

import com.google.common.io.CharStreams;
import com.google.common.primitives.Ints;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * A YAML file and the problems found in it so far. It is read as a tree of nodes and never as
 * values, so {@code null}, {@code true} and {@code 1.10} stay as they were typed.
 */
final class YamlFile {
  static final char NO_BREAK_SPACE = '\u00A0';

  private static final int MAX_BYTES = 2 * 1024 * 1024;
  private static final Pattern SECURE =
      Pattern.compile("secure[\"']?\\s*+:\\s*+(?![\"']?(?i:false|no|off))");

  private final Path path;
  private final int[] text;
  private final boolean mayBeSecure;
  private final YamlSize size = new YamlSize();
  private final List<Problem> problems = new ArrayList<>();
  private final List<Problem> warnings = new ArrayList<>();

  private YamlFile(Path path, String text) {
    this.path = path;
    this.text = text.codePoints().toArray();
    this.mayBeSecure = SECURE.matcher(text).find();
  }

  static YamlFile read(Path path) throws IOException {
    return new YamlFile(path, readText(path));
  }

  static YamlFile of(Path path, byte[] content) throws IOException {
    return new YamlFile(path, textOf(path, content));
  }

  /** The text of a source, or of a file that it includes. */
  static String readText(Path path) throws IOException {
    checkSize(path, Files.size(path));
    return textOf(path, Files.readAllBytes(path));
  }

  /** Takes the content without its line ends and trailing blanks, which editors change at will. */
  private static String textOf(Path path, byte[] content) throws IOException {
    checkSize(path, content.length);
    try (Reader reader = new UnicodeReader(new ByteArrayInputStream(content))) {
      return CharStreams.toString(reader)
          .lines()
          .map(line -> line.stripTrailing() + "\n")
          .collect(Collectors.joining());
    } catch (CharacterCodingException e) {
      throw refusal(path, "the file is not UTF-8 text; save it as UTF-8");
    }
  }

  private static void checkSize(Path path, long bytes) {
    if (bytes > MAX_BYTES) {
      String kind = SourcePaths.isSql(path) ? "a .sql file" : "a YAML source";
      throw refusal(path, kind + " may be at most " + (MAX_BYTES >> 20) + " MiB");
    }
  }

  Path path() {
    return path;
  }

  /** Parses the file. A syntax error hides what follows it, so it is that file's only problem. */
  Optional<YamlValue> root() {
    try {
      List<Node> documents = documents();
      if (documents.size() == 1) {
        Optional<String> excess = size.add(documents.get(0), 1);
        YamlValue root = new YamlValue(this, "the file", documents.get(0));
        return excess.isPresent()
            ? root.refuse("with its aliases written out, the file has " + excess.get())
            : Optional.of(root);
      }
      if (documents.isEmpty()) {
        report(1, "the file is empty; a function needs 'definitions'");
      } else {
        report(
            documents.get(0).getEndMark().getLine() + 1,
            "invalid YAML: a second document follows, and a file holds one function");
      }
    } catch (MarkedYAMLException e) {
      report(e.getProblemMark().getLine() + 1, syntaxError(e));
    } catch (ReaderException e) {
      String character = "U+%04X".formatted(e.getCodePoint());
      report(firstLineWith(e.getCodePoint()), "YAML does not allow the character " + character);
    } catch (YAMLException e) {
      report(0, "invalid YAML: " + e.getMessage());
    }
    return Optional.empty();
  }

  /** The first two documents that are not empty. It stops before a huge one fills the memory. */
  private List<Node> documents() {
    LoaderOptions options = new LoaderOptions();
    Parser parser =
        new ParserImpl(new StreamReader(SeparatingTabs.toSpaces(text)), options) {
          private int nodes;

          @Override
          public Event getEvent() {
            Event event = super.getEvent();
            if (event instanceof NodeEvent && ++nodes > YamlSize.MAX_NODES) {
              throw refusal(path, "the file has " + YamlSize.TOO_MANY_NODES);
            }
            return event;
          }
        };
    Composer composer = new Composer(parser, new Resolver(), options);
    List<Node> documents = new ArrayList<>();
    while (documents.size() < 2 && composer.checkNode()) {
      Node document = composer.getNode();
      if (!typed(document).isEmpty()) {
        documents.add(document);
      }
    }
    return documents;
  }

  int length() {
    return text.length;
  }

  YamlSize size() {
    return size;
  }

  /** Whether a message must not quote SQL. The file may be too broken to tell by its keys. */
  boolean mayBeSecure() {
    return mayBeSecure;
  }

  /** A node as it is written in the file. */
  String typed(Node node) {
    return text(node.getStartMark().getIndex(), node.getEndMark().getIndex());
  }

  /** The comment that ends the line on which a node ends, or else the empty text. */
  String commentAfter(Node node) {
    int start = node.getEndMark().getIndex();
    while (start < text.length && text[start] != '\n' && Character.isWhitespace(text[start])) {
      start++;
    }
    if (start == text.length || text[start] != '#') {
      return "";
    }
    int end = start;
    while (end < text.length && text[end] != '\n') {
      end++;
    }
    return text(start, end);
  }

  /** Notes what is probably a mistake, though the file can be read. */
  void warn(int line, String message) {
    warnings.add(new Problem(path, line, message));
  }

  List<Problem> warnings() {
    return List.copyOf(warnings);
  }

  void report(int line, String message) {
    problems.add(new Problem(path, line, message));
  }

  /** Takes the problems of a file that this one includes. */
  void report(List<Problem> others) {
    problems.addAll(others);
  }

  int problemCount() {
    return problems.size();
  }

  /** The failure to throw once a problem has been reported. */
  InvalidSourcesException failure() {
    return new InvalidSourcesException(problems);
  }

  private int firstLineWith(int codePoint) {
    return 1
        + (int) Arrays.stream(text).takeWhile(c -> c != codePoint).filter(c -> c == '\n').count();
  }

  /** The text between two places, which count code points as the marks of nodes do. */
  String text(int start, int end) {
    return new String(text, start, end - start);
  }

  private String syntaxError(MarkedYAMLException e) {
    String context =
        e.getContext() == null || e.getContextMark() == null
            ? ""
            : " (%s from line %s)".formatted(e.getContext(), e.getContextMark().getLine() + 1);
    String advice =
        Ints.contains(text, NO_BREAK_SPACE)
            ? "Line %s has a no-break space, which YAML does not take for a space"
                .formatted(firstLineWith(NO_BREAK_SPACE))
            : "Indent with spaces, and write SQL that holds quotes or ': ' as a block, after |";
    // SnakeYAML's message may quote a word of the SQL, such as one that it takes for an alias.
    return "invalid YAML" + (mayBeSecure ? "" : ": " + e.getProblem()) + context + ". " + advice;
  }

  private static InvalidSourcesException refusal(Path path, String message) {
    return new InvalidSourcesException(List.of(new Problem(path, message)));
  }
}
