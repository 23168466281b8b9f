package dev.icebergudf.cli.translate.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * SQL text with the places where it may be broken into lines. A group goes on one line if it fits
 * there, and otherwise each of its own breaks starts a line. Parts are shared and not copied, so
 * the size of a text is known before any time is spent on writing it.
 */
public final class Layout {
  private static final int LINE_WIDTH = 80;
  private static final int INDENT = 2;

  /** Deeper text is indented no further, so that the output stays linear in size. */
  private static final int MAX_INDENT = 40;

  /** A space, or a new line if its group is broken. */
  public static final Layout SPACE = new Layout(Kind.BREAK, dialect -> " ", List.of());

  /** Nothing, or a new line if its group is broken. */
  public static final Layout BREAK = new Layout(Kind.BREAK, dialect -> "", List.of());

  private enum Kind {
    TEXT,
    BREAK,
    SEQUENCE,
    INDENTED,
    GROUP,
    LAMBDA
  }

  private record Pending(Layout layout, int indent, boolean flat) {}

  private final Kind kind;
  private final Function<Dialect, String> text;
  private final List<Layout> parts;
  private final long width;
  private final int lambdaDepth;

  private Layout(Kind kind, Function<Dialect, String> text, List<Layout> parts) {
    this.kind = kind;
    this.text = text;
    this.parts = parts;
    long sum = Math.max(text.apply(Dialect.TRINO).length(), text.apply(Dialect.SPARK).length());
    int deepest = 0;
    for (Layout part : parts) {
      sum = LongMath.saturatedAdd(sum, part.width);
      deepest = Math.max(deepest, part.lambdaDepth);
    }
    this.width = sum;
    this.lambdaDepth = deepest + (kind == Kind.LAMBDA ? 1 : 0);
  }

  private Layout(Kind kind, List<Layout> parts) {
    this(kind, dialect -> "", parts);
  }

  public static Layout text(String text) {
    return spelled(dialect -> text);
  }

  /** Text that depends on the dialect. */
  public static Layout spelled(Function<Dialect, String> text) {
    return new Layout(Kind.TEXT, text, List.of());
  }

  /** A name of one or more parts, each in quotes if it needs them. */
  public static Layout identifier(List<String> parts) {
    return spelled(
        dialect ->
            parts.stream().map(part -> Identifiers.spell(part, dialect)).collect(joining(".")));
  }

  public static Layout identifier(String name) {
    return identifier(List.of(name));
  }

  public static Layout sequence(Layout... parts) {
    return new Layout(Kind.SEQUENCE, List.of(parts));
  }

  /** Lines that start within it are indented one step further. */
  public static Layout indented(Layout... parts) {
    return new Layout(Kind.INDENTED, List.of(parts));
  }

  public static Layout group(Layout... parts) {
    return new Layout(Kind.GROUP, List.of(parts));
  }

  static Layout lambda(Layout... parts) {
    return new Layout(Kind.LAMBDA, List.of(parts));
  }

  public static Layout join(Layout separator, List<Layout> items) {
    List<Layout> parts = new ArrayList<>();
    for (Layout item : items) {
      if (!parts.isEmpty()) {
        parts.add(separator);
      }
      parts.add(item);
    }
    return new Layout(Kind.SEQUENCE, parts);
  }

  public static Layout commas(List<Layout> items) {
    return join(sequence(text(","), SPACE), items);
  }

  /** Content between two marks, on lines of its own if it does not fit. */
  public static Layout enclosed(String open, Layout content, String close) {
    return group(text(open), indented(BREAK, content), BREAK, text(close));
  }

  public static Layout bracketed(Layout content) {
    return enclosed("(", content, ")");
  }

  /**
   * A keyword and its list, as in {@code GROUP BY a, b}. A single item stays beside the keyword.
   */
  public static Layout clause(String keyword, List<Layout> items) {
    return items.size() == 1
        ? group(text(keyword + " "), items.get(0))
        : group(text(keyword), indented(SPACE, commas(items)));
  }

  /** The clauses of a query: all on one line, or each on its own. */
  public static Layout clauses(List<Layout> clauses) {
    return group(join(SPACE, clauses));
  }

  /** This, followed by {@code AS name}. */
  public Layout as(String name) {
    return sequence(this, text(" AS "), identifier(name));
  }

  /** This, followed by some text. */
  public Layout then(String suffix) {
    return sequence(this, text(suffix));
  }

  /** Its length on one line, in the dialect that spells it longer. */
  public long width() {
    return width;
  }

  /** How many lambdas in it stand inside one another. */
  public int lambdaDepth() {
    return lambdaDepth;
  }

  /** The same text, with the breaks of a group handed to whatever group it is put in. */
  Layout ungrouped() {
    return kind == Kind.GROUP ? new Layout(Kind.SEQUENCE, parts) : this;
  }

  /** How often each of some parts is written in it. Parts within those are not counted. */
  Map<Layout, Integer> count(Set<Layout> wanted) {
    Map<Layout, Integer> counts = new HashMap<>();
    Deque<Layout> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Layout next = pending.pop();
      if (wanted.contains(next)) {
        counts.merge(next, 1, Integer::sum);
      } else {
        pending.addAll(next.parts);
      }
    }
    return counts;
  }

  public String format(Dialect dialect) {
    StringBuilder out = new StringBuilder();
    int lineStart = 0;
    Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(this, 0, false)));
    while (!pending.isEmpty()) {
      Pending next = pending.pop();
      Layout layout = next.layout();
      if (layout.kind == Kind.BREAK && !next.flat()) {
        lineStart = out.append('\n').length();
        out.append(" ".repeat(Math.min(next.indent(), MAX_INDENT)));
        continue;
      }
      out.append(layout.text.apply(dialect));
      boolean isGroup = layout.kind == Kind.GROUP || layout.kind == Kind.LAMBDA;
      boolean flat =
          next.flat() || (isGroup && layout.width <= LINE_WIDTH - (out.length() - lineStart));
      int indent = next.indent() + (layout.kind == Kind.INDENTED ? INDENT : 0);
      Lists.reverse(layout.parts).forEach(part -> pending.push(new Pending(part, indent, flat)));
    }
    return out.toString();
  }
}
