package dev.icebergudf.sandbox.parser;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an engine's parser makes of a text. Positions count the text's {@code char}s from 0. */
public sealed interface ParserReply extends Serializable {
  /**
   * A parse tree, as a column for each field of its nodes. Serializing a deep tree would overflow
   * the stack, and serializing an object for each node takes longer than parsing.
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Tree(String[] kinds, int[] parents, int[] starts, int[] ends, @Nullable String[] values)
      implements ParserReply {
    /** Takes the nodes in pre-order, so the root is first. */
    public static Tree of(List<Node> nodes) {
      return new Tree(
          nodes.stream().map(Node::kind).toArray(String[]::new),
          nodes.stream().mapToInt(Node::parent).toArray(),
          nodes.stream().mapToInt(Node::start).toArray(),
          nodes.stream().mapToInt(Node::end).toArray(),
          nodes.stream().map(Node::value).toArray(String[]::new));
    }

    public List<Node> nodes() {
      return IntStream.range(0, kinds.length)
          .mapToObj(i -> new Node(kinds[i], parents[i], starts[i], ends[i], values[i]))
          .toList();
    }
  }

  /**
   * The tokens of any text, without blanks and comments. A large file has millions.
   *
   * @param bounds the start and then the end of each
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Tokens(int[] bounds) implements ParserReply {}

  /** The parser's own message, and where it stopped. */
  record Refusal(String message, int position) implements ParserReply {}

  /**
   * A rule or a token of a tree.
   *
   * @param kind the grammar's name for the rule or its alternative, such as {@code FunctionCall},
   *     or {@link #TOKEN}
   * @param parent an index into the tree's nodes, or -1 for the root
   * @param value what a string literal says, once its quotes and escapes are read
   */
  record Node(String kind, int parent, int start, int end, @Nullable String value) {
    public static final String TOKEN = "Token";
  }
}
