package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Layout.bracketed;
import static dev.icebergudf.cli.translate.sql.Layout.clause;
import static dev.icebergudf.cli.translate.sql.Layout.clauses;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.tospark.invocation.Grouping;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Translates the keys of an ORDER BY, and windows. Trino puts nulls last, and Spark lowest. */
record Ordering(Context context, Scope scope) {
  /** The window functions that Spark refuses in a window with no order. */
  private static final Set<String> NEEDING_ORDER =
      Set.of(
          "row_number",
          "rank",
          "dense_rank",
          "percent_rank",
          "cume_dist",
          "ntile",
          "lag",
          "lead",
          "nth_value");

  Grouping.SortKey key(SyntaxNode item) {
    return new Grouping.SortKey(
        value(item.rules().get(0)), Syntax.has(item, "DESC"), Syntax.has(item, "FIRST"));
  }

  /**
   * A whole ORDER BY.
   *
   * @param outputs what an integer stands for, by its position
   * @param isDistinct whether it follows a DISTINCT, after which Spark sees only the outputs
   */
  Layout orderBy(SyntaxNode order, List<Column> outputs, boolean isDistinct) {
    return clause(
        "ORDER BY", order.rules().stream().map(item -> item(item, outputs, isDistinct)).toList());
  }

  private Layout item(SyntaxNode item, List<Column> outputs, boolean isDistinct) {
    Grouping.SortKey key = key(item);
    Sql sql = key.value().sql();
    Value sorted =
        sql.constant(Long.class)
            .filter(position -> position >= 1 && position <= outputs.size())
            .map(position -> outputs.get(position.intValue() - 1).value())
            .orElse(key.value());
    // Trino sorts NaN beside the nulls, and Spark as the greatest number.
    if (sorted.canBeNan() && key.isDescending() != key.nullsFirst()) {
      context.note(Difference.NAN_ORDER, item);
    }
    boolean namesNulls =
        Syntax.has(item, "NULLS") || (!key.isDescending() && sorted.sql().nullable());
    boolean isName = Syntax.unwrap(item.rules().get(0)).is("ColumnReference");
    int output =
        isDistinct && !isName && sql.constant(Long.class).isEmpty()
            ? Iterables.indexOf(
                outputs, each -> each.value().sql().toString().equals(sql.toString()))
            : -1;
    return (output < 0 ? sql.layout() : Layout.text(String.valueOf(output + 1)))
        .then(
            (key.isDescending() ? " DESC" : "")
                + (namesNulls ? key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST" : ""));
  }

  /** What follows OVER. */
  Layout over(SyntaxNode over, String function) {
    Optional<String> name = Syntax.ownName(over);
    if (name.isPresent()) {
      return Layout.identifier(name.get());
    }
    // The parse tree has no node for the empty specification of OVER ().
    Optional<SyntaxNode> window = over.child("WindowSpecification");
    if (NEEDING_ORDER.contains(function)
        && window.flatMap(each -> each.child("OrderBy")).isEmpty()) {
      throw Context.refusal(over, "Spark wants an ORDER BY for " + function);
    }
    return window.map(this::window).orElseGet(() -> Layout.text("()"));
  }

  /** A window, with its brackets. */
  Layout window(SyntaxNode window) {
    context.use("OVER");
    if (Syntax.ownName(window).isPresent()) {
      throw Context.refusal(window, "Spark does not add to a named window");
    }
    List<Layout> parts = new ArrayList<>();
    List<Layout> keys =
        window.children("Expression").stream().map(key -> value(key).sql().layout()).toList();
    if (!keys.isEmpty()) {
      parts.add(clause("PARTITION BY", keys));
    }
    window.child("OrderBy").ifPresent(order -> parts.add(orderBy(order, List.of(), false)));
    window.child("WindowFrame").ifPresent(frame -> parts.add(frame(frame)));
    return bracketed(clauses(parts));
  }

  private Layout frame(SyntaxNode frame) {
    SyntaxNode extent = frame.rules().get(0);
    if (frame.children().size() > 1 || Syntax.has(extent, "GROUPS")) {
      throw Context.refusal(frame, "Spark has only frames of ROWS and RANGE");
    }
    return Layout.join(
        Layout.text(" "),
        extent.children().stream()
            .map(part -> part.isToken() ? Layout.text(Ascii.toUpperCase(part.text())) : bound(part))
            .toList());
  }

  private Layout bound(SyntaxNode bound) {
    return bound.is("BoundedFrame")
        ? value(bound.rules().get(0)).sql().layout().then(" " + Syntax.keywords(bound))
        : Layout.text(Syntax.keywords(bound));
  }

  private Value value(SyntaxNode expression) {
    return context.expressions().translate(expression, scope, OnError.RAISE);
  }
}
