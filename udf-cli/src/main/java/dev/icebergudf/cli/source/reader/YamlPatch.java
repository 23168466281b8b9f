package dev.icebergudf.cli.source.reader;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Changes to a YAML file that leave all else as it is: comments, layout, line ends and encoding.
 * SnakeYAML can write a tree back with its comments, but not with its layout, so this changes the
 * text at the places of the nodes.
 */
final class YamlPatch {
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  /** Text that is the same string to any reader of YAML when it has no quotes, outside braces. */
  private static final Pattern PLAIN = Pattern.compile("(?!.*(?:: | #|:$))[\\w(][ -~]*+");

  /** What a block cannot keep: control characters, other line ends, and blanks that end a line. */
  private static final Pattern NOT_IN_BLOCK =
      Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}&&[^\n]]|[\\p{Zs}\t]$", Pattern.MULTILINE);

  private static final Pattern ALIAS = Pattern.compile("\\s*:\\s*\\*[^\\s,\\]}]+");
  private static final Pattern BLOCK_HEADER_COMMENT = Pattern.compile("[^\n#]*(#.*)");

  /** New text for a range of the file as it was parsed, counted in code points. */
  private record Replacement(int start, int end, String text) {}

  private final YamlFile file;
  private final List<Replacement> replacements = new ArrayList<>();

  YamlPatch(YamlFile file) {
    this.file = file;
  }

  /** Gives a key of a mapping a text. A new key goes after the given entry. */
  void putText(YamlValue mapping, String key, String text, NodeTuple after) {
    Optional<NodeTuple> old = mapping.ownEntry(key);
    int column = old.orElse(after).getKeyNode().getStartMark().getColumn();
    String comment = old.filter(entry -> !mapping.isInBraces()).map(this::comment).orElse("");
    put(mapping, key, scalar(text, mapping.isInBraces(), column, comment), after);
  }

  /**
   * Adds plain words to the list under a key of a mapping. A new key goes after the given entry.
   */
  void addWords(YamlValue mapping, String key, Collection<String> words, NodeTuple after) {
    Optional<NodeTuple> old = mapping.ownEntry(key);
    if (old.isEmpty()
        || !(old.get().getValueNode() instanceof SequenceNode list)
        || list.getValue().isEmpty()) {
      put(mapping, key, "[" + String.join(", ", words) + "]", after);
      return;
    }
    Node last = list.getValue().get(list.getValue().size() - 1);
    int end = last.getEndMark().getIndex();
    String dash = "\n" + " ".repeat(list.getStartMark().getColumn()) + "- ";
    for (String word : words) {
      if (list.getFlowStyle() == FlowStyle.FLOW) {
        insert(end, ", " + word);
      } else {
        insert(endOfLine(end), dash + word);
      }
    }
  }

  /** Makes the changes in the bytes that the file was parsed from. */
  byte[] applyTo(byte[] content) {
    Charset charset = charsetOf(content);
    String before = new String(content, charset);
    String lineEnd =
        LINE_END.matcher(before).results().findFirst().map(MatchResult::group).orElse("\n");
    StringBuilder after = new StringBuilder();
    int copied = 0;
    replacements.sort(Comparator.comparingInt(Replacement::start));
    for (Replacement replacement : replacements) {
      after.append(before, copied, Math.max(copied, offsetIn(before, replacement.start())));
      after.append(replacement.text().replace("\n", lineEnd));
      copied = offsetIn(before, replacement.end());
    }
    return after.append(before, copied, before.length()).toString().getBytes(charset);
  }

  static NodeTuple lastEntry(MappingNode mapping) {
    return mapping.getValue().get(mapping.getValue().size() - 1);
  }

  private void put(YamlValue mapping, String key, String value, NodeTuple after) {
    Optional<NodeTuple> old = mapping.ownEntry(key);
    if (old.isPresent()) {
      int end = end(old.get());
      int start = old.get().getKeyNode().getEndMark().getIndex();
      // Outside braces, a text takes the place of the rest of its line, and brings its comment.
      boolean bringsComment = !mapping.isInBraces() && !value.startsWith("[");
      replacements.add(new Replacement(start, bringsComment ? endOfLine(end) : end, ": " + value));
    } else if (mapping.isInBraces()) {
      insert(end(after), ", " + key + ": " + value);
    } else {
      String indent = " ".repeat(after.getKeyNode().getStartMark().getColumn());
      insert(endOfLine(end(after)), "\n" + indent + key + ": " + value);
    }
  }

  private void insert(int place, String text) {
    replacements.add(new Replacement(place, place, text));
  }

  /** The place after the last character of an entry. The mark of a block lies further on. */
  private int end(NodeTuple entry) {
    Node value = entry.getValueNode();
    int keyEnd = entry.getKeyNode().getEndMark().getIndex();
    if (value.getStartMark().getIndex() < keyEnd) {
      // An alias has the marks of its anchor.
      Matcher alias = ALIAS.matcher(file.text(keyEnd, file.length()));
      return alias.lookingAt() ? keyEnd + length(alias.group()) : keyEnd;
    }
    if (value instanceof MappingNode mapping && mapping.getFlowStyle() == FlowStyle.BLOCK) {
      return end(lastEntry(mapping));
    }
    return keyEnd + length(file.text(keyEnd, value.getEndMark().getIndex()).stripTrailing());
  }

  private int endOfLine(int place) {
    int end = place;
    while (!file.text(end, end + 1).equals("\n")) {
      end++;
    }
    return end;
  }

  /** The comment after a value or after the header of a block, with the blanks before it. */
  private String comment(NodeTuple entry) {
    String typed = file.typed(entry.getValueNode());
    if (typed.startsWith("|") || typed.startsWith(">")) {
      Matcher header = BLOCK_HEADER_COMMENT.matcher(typed);
      return header.lookingAt() ? " " + header.group(1) : "";
    }
    return file.text(end(entry), endOfLine(end(entry)));
  }

  private static String scalar(String text, boolean inBraces, int keyColumn, String comment) {
    if (PLAIN.matcher(text).matches()
        && !(inBraces && CharMatcher.anyOf(",:?[]{}").matchesAnyOf(text))) {
      return text + comment;
    }
    if (inBraces || NOT_IN_BLOCK.matcher(text).find()) {
      DumperOptions quoted = new DumperOptions();
      quoted.setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED);
      quoted.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
      quoted.setSplitLines(false);
      return new Yaml(quoted).dump(text).strip() + comment;
    }
    String indent = " ".repeat(keyColumn + 2);
    return text.lines()
        .map(line -> line.isEmpty() ? line : indent + line)
        .collect(joining("\n", "|" + comment + "\n", ""));
  }

  /**
   * Where a place of the parsed text is in the saved one, which may have a byte order mark, other
   * line ends, and blanks before them. The end of a line is after those blanks.
   */
  private int offsetIn(String saved, int place) {
    String parsed = file.text(0, place);
    Matcher lineEnd = LINE_END.matcher(saved);
    int lineStart = saved.startsWith("\uFEFF") ? 1 : 0;
    for (int line = CharMatcher.is('\n').countIn(parsed); line > 0 && lineEnd.find(); line--) {
      lineStart = lineEnd.end();
    }
    if (endOfLine(place) == place) {
      return lineEnd.find() ? lineEnd.start() : saved.length();
    }
    return lineStart + parsed.length() - (parsed.lastIndexOf('\n') + 1);
  }

  /** These charsets keep a byte order mark as a character, so it is written back. */
  private static Charset charsetOf(byte[] content) {
    return Stream.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)
        .filter(charset -> new String(content, 0, 2, charset).equals("\uFEFF"))
        .findFirst()
        .orElse(StandardCharsets.UTF_8);
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
