package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.number;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.layouts;
import static dev.icebergudf.cli.translate.sql.Expressions.suffixed;

import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Precedence;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The clauses around an aggregate or a window function, which Spark keeps in the nodes above it.
 */
public final class Aggregation {
  private final SparkCall call;
  private final boolean isDistinct;
  private final Optional<SparkNode> filter;
  private final Optional<SparkNode> window;

  public Aggregation(SparkCall call) {
    this.call = call;
    Optional<SparkCall> aggregate =
        call.parent().filter(parent -> parent.node().is("AggregateExpression"));
    isDistinct = aggregate.filter(each -> each.node().flag("isDistinct")).isPresent();
    filter = aggregate.flatMap(each -> each.node().find("filter", SparkNode.class));
    window =
        aggregate
            .orElse(call)
            .parent()
            .map(SparkCall::node)
            .filter(node -> node.is("WindowExpression"))
            .map(node -> node.child(1));
  }

  public boolean isWindow() {
    return window.isPresent();
  }

  public boolean isDistinct() {
    return isDistinct;
  }

  /** A call of one of Trino's aggregates, with these clauses. */
  public Sql of(String function, Sql... arguments) {
    return of(function, List.of(arguments), List.of(), TRUE);
  }

  /**
   * As {@link #of(String, Sql...)}, with further clauses.
   *
   * @param order the keys of an ORDER BY among its arguments
   * @param condition what its rows must pass, beside any FILTER of the author's
   */
  public Sql of(String function, List<Sql> arguments, List<Layout> order, Sql condition) {
    Sql passes = and(filter.map(call::loose).orElse(TRUE), condition);
    call.require(
        !isWindow() || (passes.is(true) && order.isEmpty()),
        "Trino takes no FILTER or ORDER BY in a window's aggregate");
    List<Layout> parts = new ArrayList<>();
    parts.add(
        Layout.sequence(
            Layout.text(isDistinct ? "DISTINCT " : ""), Layout.commas(layouts(arguments))));
    if (!order.isEmpty()) {
      parts.add(Layout.clause("ORDER BY", order));
    }
    Sql result =
        Sql.of(
            function,
            arguments,
            Precedence.PRIMARY,
            Layout.enclosed(function + "(", Layout.join(Layout.SPACE, parts), ")"));
    if (!passes.is(true)) {
      result =
          suffixed(
              result,
              "FILTER",
              Layout.bracketed(Layout.clause("WHERE", List.of(passes.layout()))),
              List.of(passes));
    }
    return (isWindow() ? over(result, true) : result.with(Sql.Trait.AGGREGATE)).orNull();
  }

  /** A call with the OVER clause. Functions that rank or shift rows take no frame. */
  public Sql over(Sql function, boolean takesFrame) {
    SparkNode definition = window.orElseThrow(() -> call.refusal("it needs an OVER clause"));
    List<Layout> clauses = new ArrayList<>();
    List<Sql> partitions = definition.nodes("partitionSpec").stream().map(call::loose).toList();
    if (!partitions.isEmpty()) {
      clauses.add(Layout.clause("PARTITION BY", layouts(partitions)));
    }
    List<Layout> order = order(definition.nodes("orderSpec"));
    if (!order.isEmpty()) {
      clauses.add(Layout.clause("ORDER BY", order));
    }
    if (takesFrame) {
      frame(definition.node("frameSpecification"), !order.isEmpty())
          .map(Layout::text)
          .ifPresent(clauses::add);
    }
    return suffixed(
            function, "OVER", Layout.bracketed(Layout.join(Layout.SPACE, clauses)), partitions)
        .with(Sql.Trait.WINDOW);
  }

  /** The keys of an ORDER BY. */
  public List<Layout> order(List<SparkNode> keys) {
    List<Layout> order = new ArrayList<>();
    for (SparkNode key : keys) {
      Sql value = call.loose(key.child(0));
      order.add(value.layout().then(SortOrders.direction(call.body(), key, value)));
    }
    return order;
  }

  /** Nothing, if it is the frame that both engines take by default. */
  private Optional<String> frame(SparkNode frame, boolean isOrdered) {
    String text =
        "%s BETWEEN %s AND %s"
            .formatted(
                frame.text("frameType").equals("RowFrame") ? "ROWS" : "RANGE",
                bound(frame.child(0)),
                bound(frame.child(1)));
    String standard =
        isOrdered
            ? "RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"
            : "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING";
    return Optional.of(text).filter(each -> !each.equals(standard));
  }

  private String bound(SparkNode bound) {
    return switch (bound.kind()) {
      case "UnboundedPreceding" -> "UNBOUNDED PRECEDING";
      case "UnboundedFollowing" -> "UNBOUNDED FOLLOWING";
      case "CurrentRow" -> "CURRENT ROW";
      case "Cast" -> bound(bound.child(0));
      case "UnaryMinus" -> distance(bound.child(0)) + " PRECEDING";
      default -> distance(bound) + " FOLLOWING";
    };
  }

  private String distance(SparkNode distance) {
    return number(call.loose(distance))
        .filter(each -> each.signum() >= 0)
        .orElseThrow(
            () -> call.refusal("the bounds of its frame must be numbers that are written out"))
        .toPlainString();
  }
}
