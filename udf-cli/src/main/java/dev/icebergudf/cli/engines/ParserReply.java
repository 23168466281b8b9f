package dev.icebergudf.cli.engines;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an engine's parser makes of a text. Positions count the text's {@code char}s from 0. */
public sealed interface ParserReply extends Serializable {
  /**
   * A parse tree. It is a list, since serializing a deep tree would overflow the stack.
   *
   * @param nodes in pre-order, so the root is first
   */
  record Tree(List<Node> nodes) implements ParserReply {}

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
  record Node(String kind, int parent, int start, int end, @Nullable String value)
      implements Serializable {
    public static final String TOKEN = "Token";
  }
}
