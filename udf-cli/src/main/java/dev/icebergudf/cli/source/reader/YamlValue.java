package dev.icebergudf.cli.source.reader;

import dev.icebergudf.cli.source.Tolerance;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A node of a YAML file. Asked for a shape that it does not have, it reports a problem and gives
 * nothing, so that reading goes on and one run finds every mistake.
 *
 * @param label what messages call it
 */
record YamlValue(YamlFile file, String label, Node node) {
  /** One key of a mapping, with its value. */
  record Entry(String name, YamlValue key, YamlValue value) {}

  int line() {
    return node.getStartMark().getLine() + 1;
  }

  void report(String message) {
    file.report(line(), message);
  }

  /** Reports a problem, and gives the nothing that stands for this value from then on. */
  <T> Optional<T> refuse(String message) {
    report(message);
    return Optional.empty();
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  boolean isBoolean() {
    return node.getTag().equals(Tag.BOOL);
  }

  boolean isInBraces() {
    return node instanceof MappingNode mapping && mapping.getFlowStyle() == FlowStyle.FLOW;
  }

  /** Whether YAML takes it for null, which for an optional field is the same as leaving it out. */
  boolean isNull() {
    return node.getTag().equals(Tag.NULL);
  }

  /** Whether nothing at all is written for it. */
  boolean isAbsent() {
    return node.getStartMark().getIndex() == node.getEndMark().getIndex();
  }

  /** Text without the blanks around it. */
  Optional<String> text() {
    return scalar().map(String::strip);
  }

  /** Text that is the user's own, such as a name. In quotes, it keeps its blanks. */
  Optional<String> exactText() {
    String comment = plainComment();
    if (comment.matches("#\\w.*")) {
      file.warn(
          line(),
          "YAML takes '%s' for a comment; if it is part of %s, put the value in quotes"
              .formatted(comment, label));
    }
    return isQuoted() ? scalar() : text();
  }

  Optional<String> name() {
    return exactText().flatMap(this::nonBlank);
  }

  private Optional<String> scalar() {
    if (!(node instanceof ScalarNode scalar)) {
      return wrongShape("text");
    }
    String typed = file.typed(node);
    if (typed.startsWith("!") && !typed.startsWith("!!str ")) {
      return refuse(label + " starts with !, which YAML takes for a tag; put it in quotes");
    }
    return Optional.of(scalar.getValue());
  }

  Optional<String> nonEmptyText() {
    return text().flatMap(this::nonBlank);
  }

  Optional<String> sql() {
    return nonEmptyText().flatMap(this::asItWasMeant);
  }

  Optional<Boolean> bool() {
    return text()
        .flatMap(
            text ->
                switch (text.toLowerCase(Locale.ROOT)) {
                  case "true", "yes", "on" -> Optional.of(true);
                  case "false", "no", "off" -> Optional.of(false);
                  default -> refuse(label + " must be true or false, not '" + text + "'");
                });
  }

  Optional<Tolerance> tolerance() {
    String wanted = " must be a number such as 0.005, or a percentage such as 0.1%, not '";
    return text()
        .flatMap(text -> Tolerance.parse(text).or(() -> refuse(label + wanted + text + "'")));
  }

  Optional<List<YamlValue>> list() {
    if (!(node instanceof SequenceNode sequence)) {
      return wrongShape("a list");
    }
    return Optional.of(
        sequence.getValue().stream()
            .map(item -> new YamlValue(file, "an item of " + label, item))
            .toList());
  }

  Optional<List<YamlValue>> nonEmptyList() {
    return list().flatMap(list -> list.isEmpty() ? refuse(label + " is empty") : Optional.of(list));
  }

  /** The entries of a mapping whose keys are the user's own. */
  Optional<List<Entry>> entries() {
    if (!(node instanceof MappingNode mapping)) {
      return wrongShape("a mapping");
    }
    if (mapping.isTwoStepsConstruction()) {
      return refuse("an alias refers to the mapping that holds it");
    }
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      YamlValue key = new YamlValue(file, "a key", tuple.getKeyNode());
      key.name().ifPresent(name -> add(entries, name, key, tuple.getValueNode()));
    }
    // SnakeYAML's own merging never returns from a mapping that is merged into itself.
    Entry merge = entries.remove("<<");
    if (merge != null) {
      for (Entry inherited : merge.value().entries().orElse(List.of())) {
        entries.putIfAbsent(inherited.name(), inherited);
      }
    }
    return Optional.of(List.copyOf(entries.values()));
  }

  /** The entry that is written in this very mapping under a key. */
  Optional<NodeTuple> ownEntry(String name) {
    List<NodeTuple> entries = node instanceof MappingNode mapping ? mapping.getValue() : List.of();
    return entries.stream()
        .filter(
            entry ->
                entry.getKeyNode() instanceof ScalarNode key
                    && key.getValue().strip().equalsIgnoreCase(name))
        .findFirst();
  }

  /** A mapping that may have only the given keys. */
  Optional<YamlFields> fields(List<String> keys) {
    return entries().map(entries -> new YamlFields(this, entries, keys));
  }

  private void add(Map<String, Entry> entries, String name, YamlValue key, Node value) {
    Entry entry = new Entry(name, key, new YamlValue(file, "'" + name + "'", value));
    if (entries.putIfAbsent(name, entry) != null) {
      key.report("duplicate key '" + name + "'");
    }
  }

  private Optional<String> nonBlank(String text) {
    return text.isBlank() ? refuse(label + " is empty") : Optional.of(text);
  }

  private Optional<String> asItWasMeant(String sql) {
    String advice = "; write it as a block, after |";
    if (TruncatedSql.continuesIn(sql, plainComment())) {
      return refuse(
          "YAML takes ' #' for the start of a comment, which cuts " + label + " short" + advice);
    }
    return joinsLineToComment(sql)
        ? refuse(
            "YAML joins the lines of "
                + label
                + ", so its -- comment would swallow the next one"
                + advice)
        : Optional.of(sql);
  }

  boolean isQuoted() {
    return node instanceof ScalarNode scalar
        && (scalar.getScalarStyle() == ScalarStyle.SINGLE_QUOTED
            || scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED);
  }

  /** The comment that ends a value with no quotes, which may have been meant as part of it. */
  private String plainComment() {
    return node instanceof ScalarNode scalar && scalar.isPlain() ? file.commentAfter(node) : "";
  }

  private boolean joinsLineToComment(String sql) {
    if (!(node instanceof ScalarNode scalar) || scalar.getScalarStyle() == ScalarStyle.LITERAL) {
      return false;
    }
    int from = 0;
    for (String line : file.typed(node).lines().filter(each -> each.contains("--")).toList()) {
      String comment = line.substring(line.indexOf("--"));
      int start = sql.indexOf(comment, from);
      if (start >= 0) {
        from = start + comment.length();
        if (sql.startsWith(" ", from)) {
          return true;
        }
      }
    }
    return false;
  }

  private <T> Optional<T> wrongShape(String expected) {
    String actual = "text";
    if (node instanceof MappingNode) {
      actual = "a mapping";
    } else if (node instanceof SequenceNode) {
      actual = "a list";
    } else if (isNull()) {
      actual = "empty";
    }
    return refuse(label + " must be " + expected + ", not " + actual);
  }
}
