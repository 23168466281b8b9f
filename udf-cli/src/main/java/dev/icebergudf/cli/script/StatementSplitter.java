package dev.icebergudf.cli.script;

import com.google.common.base.CharMatcher;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits a script into statements, at the semicolons that the engine's lexer finds. */
final class StatementSplitter extends AbstractIterator<Statement> {
  private static final Pattern FOREIGN_BODY = Pattern.compile("(?i)\\bAS\\s*+\\$\\$");

  private final Parser parser;
  private final Statement script;
  private final String text;
  private final List<SyntaxNode> tokens;

  // The token at which the next statement starts, and the line at the start of the last.
  private int first;
  private int line;
  private int counted;

  private StatementSplitter(Parser parser, Statement script) {
    this.parser = parser;
    this.script = script;
    this.text = script.text();
    this.line = script.line();
    this.tokens = parser.tokens(withoutForeignBodies(text));
  }

  static Stream<Statement> split(Parser parser, Statement script) {
    return Streams.stream(new StatementSplitter(parser, script));
  }

  @Override
  protected @Nullable Statement computeNext() {
    while (first < tokens.size() && tokens.get(first).says(";")) {
      first++;
    }
    if (first >= tokens.size()) {
      return endOfData();
    }
    int start = startOf(first);
    int end = end();
    line += CharMatcher.is('\n').countIn(text.substring(counted, start));
    counted = start;
    String before = text.substring(first == 0 ? 0 : startOf(first - 1) + 1, start);
    first = end + 1;
    return new Statement(
        script.file(),
        line,
        before,
        text.substring(start, startOf(end)),
        script.origin(),
        Optional.empty());
  }

  /** Databricks has Python between two {@code $$}, in which Spark's lexer would find semicolons. */
  private static String withoutForeignBodies(String text) {
    StringBuilder blanked = new StringBuilder(text);
    Matcher opening = FOREIGN_BODY.matcher(text);
    int close = 0;
    while (close >= 0 && opening.find(close)) {
      close = text.indexOf("$$", opening.end());
      for (int i = opening.end() - 2; close >= 0 && i < close + 2; i++) {
        blanked.setCharAt(i, text.charAt(i) == '\n' ? '\n' : ' ');
      }
    }
    return blanked.toString();
  }

  /**
   * The index of the statement's semicolon. A BEGIN block has semicolons of its own. One that is
   * left open ends before the next statement that may make a function.
   */
  private int end() {
    int end = nextSemicolon(first);
    if (!tokens.get(first).says("CREATE", "WITH", "FUNCTION")
        || tokens.subList(first, end).stream().noneMatch(token -> token.says("BEGIN"))
        || isWhole(end)) {
      return end;
    }
    int depth = depthBetween(first, end);
    while (depth > 0
        && end + 1 < tokens.size()
        && !tokens.get(end + 1).says("CREATE", "DROP", "USE", "WITH", "FUNCTION")) {
      int next = nextSemicolon(end + 1);
      depth += depthBetween(end, next);
      end = next;
    }
    return end;
  }

  /** How many more blocks and CASEs some tokens open than they close. */
  private int depthBetween(int from, int to) {
    int depth = 0;
    for (int i = from; i < to; i++) {
      boolean followsEnd = i > from && tokens.get(i - 1).says("END");
      if (tokens.get(i).says("END")) {
        depth--;
      } else if (followsEnd
          ? tokens.get(i).says("IF", "WHILE", "LOOP", "REPEAT")
          : tokens.get(i).says("BEGIN", "CASE")) {
        depth++;
      }
    }
    return depth;
  }

  /** BEGIN is not reserved, so it may be a name in a statement that has no block. */
  private boolean isWhole(int end) {
    String prefix = tokens.get(first).says("FUNCTION") ? "CREATE " : "";
    return parser.statement(prefix + text.substring(startOf(first), startOf(end)))
        instanceof SyntaxNode;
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
