package dev.icebergudf.cli.syntax;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A body's text, with some of its spans replaced. All else stays as its author wrote it. */
public final class Splice {
  private final String sql;

  /** Of two that start together, the outer comes first. */
  private final SortedMap<Span, Supplier<String>> replacements =
      new TreeMap<>(Comparator.comparingInt(Span::start).thenComparingInt(span -> -span.end()));

  /** Starts by writing with escapes each string that a file or a client might not pass on whole. */
  public Splice(Dialect dialect, Body body) {
    this.sql = body.sql();
    for (Literal literal : body.literals()) {
      if (literal.kind() == Literal.Kind.STRING && !dialect.isPlain(literal.span().of(sql))) {
        replace(literal.span(), () -> dialect.string(literal.value()));
      }
    }
  }

  /** The new text is asked for later, so it may hold the {@link #text} of spans within this one. */
  public void replace(Span span, Supplier<String> text) {
    replacements.put(span, text);
  }

  public String text(Span whole) {
    StringBuilder text = new StringBuilder();
    int copied = whole.start();
    Span after = new Span(whole.end(), Integer.MAX_VALUE);
    for (Map.Entry<Span, Supplier<String>> each : replacements.subMap(whole, after).entrySet()) {
      if (each.getKey().start() >= copied) {
        text.append(sql, copied, each.getKey().start()).append(each.getValue().get());
        copied = each.getKey().end();
      }
    }
    return text.append(sql, copied, whole.end()).toString();
  }
}
