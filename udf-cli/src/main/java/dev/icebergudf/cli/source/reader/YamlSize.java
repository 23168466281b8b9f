package dev.icebergudf.cli.source.reader;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * The size of a YAML file with all that it repeats written out. Aliases, defaults and includes let
 * a small file stand for a huge one, and it is that one which takes the time and the memory.
 */
final class YamlSize {
  /** Keys, texts, lists and mappings all count. */
  static final int MAX_NODES = 200_000;

  static final String TOO_MANY_NODES =
      String.format(Locale.ROOT, "more than the limit of %,d keys and values", MAX_NODES);

  private static final int MAX_CHARACTERS = 8_000_000;

  private long nodes;
  private long characters;

  /** Counts some copies of a node. It stops as soon as the file is past a limit, and names it. */
  Optional<String> add(Node root, int copies) {
    Deque<Node> pending = new ArrayDeque<>(List.of(root));
    nodes += copies;
    while (!pending.isEmpty() && excess().isEmpty()) {
      Node node = pending.pop();
      if (node instanceof ScalarNode scalar) {
        characters += (long) copies * scalar.getValue().length();
      }
      List<Node> children = children(node);
      nodes += (long) copies * children.size();
      pending.addAll(children);
    }
    return excess();
  }

  /** Counts a file that is included, by its bytes, and names the limit if that passes one. */
  Optional<String> addFile(long bytes) {
    characters += bytes;
    return excess();
  }

  /** A mapping that holds itself is never read, and gets a message of its own. */
  private static List<Node> children(Node node) {
    if (node instanceof MappingNode mapping && !mapping.isTwoStepsConstruction()) {
      return mapping.getValue().stream()
          .flatMap(entry -> Stream.of(entry.getKeyNode(), entry.getValueNode()))
          .toList();
    }
    return node instanceof SequenceNode sequence ? sequence.getValue() : List.of();
  }

  Optional<String> excess() {
    if (nodes > MAX_NODES) {
      return Optional.of(TOO_MANY_NODES);
    }
    return characters > MAX_CHARACTERS
        ? Optional.of(
            String.format(Locale.ROOT, "more than the limit of %,d characters", MAX_CHARACTERS))
        : Optional.empty();
  }
}
