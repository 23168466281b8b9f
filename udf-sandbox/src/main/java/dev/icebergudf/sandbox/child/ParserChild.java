package dev.icebergudf.sandbox.child;

import dev.icebergudf.sandbox.parser.ParserReply;
import dev.icebergudf.sandbox.parser.ParserRule;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Answers the parent's requests with the trees of an engine's parser, which ANTLR generates. */
abstract class ParserChild {
  /** A text that the engine does not take. Lines count from 1, and columns from 0. */
  static final class RefusedException extends Exception {
    private final int line;
    private final int column;

    RefusedException(String message, int line, int column) {
      super(message);
      this.line = line;
      this.column = column;
    }
  }

  private record Pending(ParseTree tree, int parent) {}

  /** Nodes of one kind share its name, which is then sent only once in a reply. */
  private final Map<Class<?>, String> kinds = new HashMap<>();

  abstract Lexer lexer(String text);

  /** Also makes the checks that the engine makes as it builds its own tree from this one. */
  abstract ParserRuleContext parse(ParserRule rule, String text) throws RefusedException;

  /** What a node says if it is a string literal, and otherwise null. */
  abstract @Nullable String string(ParserRuleContext node) throws RefusedException;

  final void serve(Parent parent) throws IOException, InterruptedException {
    // This loads the grammar while the parent does other work.
    answer(ParserRule.STATEMENT, "SELECT f(a, 'b') FROM t WHERE c = 1");
    parent.reply("ready");
    while (true) {
      String[] request = parent.nextRequest().split(" ", 2);
      // A request starts with the rule to parse by, or else with how many tokens it wants.
      parent.reply(
          Character.isDigit(request[0].charAt(0))
              ? tokens(request[1], Integer.parseInt(request[0]))
              : answer(ParserRule.valueOf(request[0]), request[1]));
    }
  }

  private ParserReply answer(ParserRule rule, String text) {
    int[] positions = positions(text);
    try {
      return ParserReply.Tree.of(nodes(parse(rule, text), positions));
    } catch (RefusedException e) {
      int lineStart = 0;
      for (int line = 1; line < e.line; line++) {
        lineStart = text.indexOf('\n', lineStart) + 1;
      }
      int codePoint = text.codePointCount(0, lineStart) + e.column;
      return new ParserReply.Refusal(
          String.valueOf(e.getMessage()), positions[Math.min(codePoint, positions.length - 1)]);
    }
  }

  /** ANTLR counts code points. This gives the position of each, and then that of the end. */
  private static int[] positions(String text) {
    return IntStream.iterate(
            0,
            at -> at <= text.length(),
            at -> at < text.length() ? text.offsetByCodePoints(at, 1) : at + 1)
        .toArray();
  }

  private ParserReply tokens(String text, int limit) {
    int[] positions = positions(text);
    Lexer lexer = lexer(text);
    lexer.removeErrorListeners();
    return new ParserReply.Tokens(
        Stream.generate(lexer::nextToken)
            .takeWhile(token -> token.getType() != Token.EOF)
            .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
            .limit(limit)
            .flatMapToInt(
                token ->
                    IntStream.of(
                        positions[token.getStartIndex()], positions[token.getStopIndex() + 1]))
            .toArray());
  }

  private List<ParserReply.Node> nodes(ParserRuleContext root, int[] positions)
      throws RefusedException {
    List<ParserReply.Node> nodes = new ArrayList<>();
    Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(root, -1)));
    while (!pending.isEmpty()) {
      Pending next = pending.pop();
      if (next.tree() instanceof TerminalNode leaf && leaf.getSymbol().getType() != Token.EOF) {
        nodes.add(token(leaf.getSymbol(), next.parent(), positions));
      } else if (next.tree() instanceof ParserRuleContext rule && rule.getChildCount() > 0) {
        for (int i = rule.getChildCount() - 1; i >= 0; i--) {
          pending.push(new Pending(rule.getChild(i), nodes.size()));
        }
        nodes.add(
            new ParserReply.Node(
                kinds.computeIfAbsent(
                    rule.getClass(), type -> type.getSimpleName().replaceFirst("Context$", "")),
                next.parent(),
                positions[rule.getStart().getStartIndex()],
                positions[rule.getStop().getStopIndex() + 1],
                string(rule)));
      }
    }
    return nodes;
  }

  private static ParserReply.Node token(Token token, int parent, int[] positions) {
    return new ParserReply.Node(
        ParserReply.Node.TOKEN,
        parent,
        positions[token.getStartIndex()],
        positions[token.getStopIndex() + 1],
        null);
  }
}
