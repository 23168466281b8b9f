package dev.icebergudf.cli.translate.totrino.query;

import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.name;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.totrino.expression.ExpressionTranslator;
import dev.icebergudf.cli.translate.totrino.expression.SortOrders;
import dev.icebergudf.cli.translate.totrino.expression.SourceBody;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Folds a chain of Spark's operators into one {@link Select}. Where SQL's order of clauses does not
 * allow that, what is built so far becomes a derived table.
 *
 * <pre>
 * Filter n &gt; 1                      SELECT k, count(*) AS n
 * +- Aggregate k, count(*) AS n  =&gt;  FROM facts
 *    +- Table facts                  GROUP BY k HAVING count(*) &gt; 1
 * </pre>
 */
final class QueryBlock {
  /** A computed column that is read twice is written twice, up to this length. */
  private static final int MAX_COPIED_WIDTH = 80;

  private final QueryTranslator queries;
  private final SourceBody body;
  private final @Nullable SelectScope outer;
  private final Set<String> aliases;

  QueryBlock(QueryTranslator queries, SparkNode top, @Nullable SelectScope outer) {
    this.queries = queries;
    this.body = queries.body();
    this.outer = outer;
    this.aliases = aliasesSeenBySort(top);
  }

  private static Set<String> aliasesSeenBySort(SparkNode top) {
    List<SparkNode> chain =
        Stream.iterate(
                top,
                node -> !node.children().isEmpty() && !node.is("SubqueryAlias", "Join", "Union"),
                node -> node.is("WithCTE") ? node.node("plan") : node.child(0))
            .toList();
    return chain.stream().noneMatch(node -> node.is("Sort"))
        ? Set.of()
        : chain.stream()
            .flatMap(
                node ->
                    Stream.of("projectList", "aggregateExpressions")
                        .flatMap(list -> node.nodes(list).stream()))
            .filter(item -> item.is("Alias"))
            .map(alias -> PlanNames.key(alias.text("name")))
            .collect(toSet());
  }

  QueryTranslator queries() {
    return queries;
  }

  SelectScope scope(Select select) {
    return new SelectScope(queries, select, aliases, outer);
  }

  /** A block for a query within this one's FROM clause. */
  QueryBlock nested(SparkNode plan) {
    return new QueryBlock(queries, plan, outer);
  }

  Select build(SparkNode operator) {
    return switch (operator.kind()) {
      case "OneRowRelation" -> new Select();
      case "ResolvedHint",
          "Repartition",
          "RepartitionByExpression",
          "RebalancePartitions",
          "LocalLimit" ->
          build(operator.child(0));
      case "Project" -> project(operator);
      case "Filter" -> filter(operator);
      case "Aggregate" -> aggregate(operator);
      case "Window" -> window(operator);
      case "Distinct" -> distinct(operator);
      case "Sort" -> sort(operator);
      case "GlobalLimit", "Offset" -> limit(operator);
      case "WithCTE" -> with(operator);
      case "Union", "Intersect", "Except" -> SetOperations.build(this, operator, false);
      case "Table", "CTERelationRef", "SubqueryAlias", "Range" -> Relations.build(this, operator);
      case "Join", "LateralJoin" -> Joins.build(this, operator);
      case "Generate" -> Generators.build(this, operator);
      case "Expand" -> throw body.refusal(operator, "there is no rule for grouping sets");
      case "UnionLoop" -> throw body.refusal(operator, "there is no rule for a recursive query");
      default ->
          throw body.refusal(operator, "there is no rule for Spark's operator " + operator.kind());
    };
  }

  /** Builds an operator's input, as a derived table unless the operator can be folded into it. */
  Select input(SparkNode operator, List<SparkNode> expressions, Predicate<Select> canFold) {
    Select select = build(operator.child(0));
    return canFold.test(select) && canInline(select, expressions)
        ? select
        : derive(select, operator.child(0));
  }

  /** Whether the computed columns that some expressions read can be written into them. */
  private static boolean canInline(Select select, List<SparkNode> expressions) {
    if (select.computed.isEmpty()) {
      return true;
    }
    // A lambda or a subquery has names of its own, which could hide those in a computed column.
    List<SparkNode> scopes =
        Plans.descendants(expressions).stream()
            .filter(
                node -> node.is("LambdaFunction") || node.find("plan", SparkNode.class).isPresent())
            .toList();
    Set<Long> seen = new HashSet<>();
    return Plans.reads(scopes).stream().noneMatch(select.computed::containsKey)
        && Plans.reads(expressions).stream()
            .filter(id -> !seen.add(id))
            .map(select.computed::get)
            .noneMatch(value -> value != null && !canCopy(value));
  }

  private static boolean canCopy(Sql value) {
    return !value.has(Sql.Trait.VOLATILE) && value.layout().width() <= MAX_COPIED_WIDTH;
  }

  private static boolean hasVolatileColumn(Select select) {
    return select.computed.values().stream().anyMatch(value -> value.has(Sql.Trait.VOLATILE));
  }

  private Select project(SparkNode operator) {
    queries.use(Clause.SELECT);
    List<SparkNode> list = operator.nodes("projectList");
    Select select = input(operator, list, input -> input.body == null && !input.isDistinct);
    define(select, list);
    return select;
  }

  private void define(Select select, List<SparkNode> list) {
    ExpressionTranslator expressions = scope(select).expressions();
    Map<Long, Sql> values = new HashMap<>();
    for (SparkNode item : list) {
      if (item.is("Alias") && item.child(0).is("AttributeReference")) {
        Column column = select.columns.get(item.child(0).number("exprId"));
        if (column != null) {
          select.columns.put(item.number("exprId"), column);
          continue;
        }
      }
      if (!item.is("AttributeReference")) {
        values.put(item.number("exprId"), expressions.translate(item));
      }
    }
    select.computed.putAll(values);
  }

  private Select filter(SparkNode operator) {
    SparkNode condition = operator.node("condition");
    Select select =
        input(
            operator,
            List.of(condition),
            input -> input.isOpen() && !input.hasWindow && !hasVolatileColumn(input));
    queries.use(select.isGrouped ? Clause.HAVING : Clause.WHERE);
    (select.isGrouped ? select.having : select.where)
        .add(scope(select).expressions().translateFilter(condition));
    return select;
  }

  private Select aggregate(SparkNode operator) {
    List<SparkNode> keys = operator.nodes("groupingExpressions");
    List<SparkNode> list = operator.nodes("aggregateExpressions");
    Select select =
        input(
            operator,
            Stream.concat(keys.stream(), list.stream()).toList(),
            input ->
                input.isOpen() && !input.isGrouped && !input.hasWindow && input.orderBy.isEmpty());
    ExpressionTranslator expressions = scope(select).expressions();
    for (SparkNode key : keys) {
      queries.use(Clause.GROUP_BY);
      Sql value = expressions.translate(key);
      // A bare number would be a column's position.
      select.groupBy.add(
          value.constant(Long.class).isPresent() ? cast(value, value.type()) : value);
    }
    define(select, list);
    select.isGrouped = true;
    select.inputOrder = List.of();
    return select;
  }

  private Select window(SparkNode operator) {
    List<SparkNode> list = operator.nodes("windowExpressions");
    List<Long> reads = Plans.reads(list);
    Select select =
        input(
            operator,
            list,
            input ->
                input.isOpen()
                    && !hasVolatileColumn(input)
                    && reads.stream()
                        .map(input.computed::get)
                        .noneMatch(value -> value != null && value.has(Sql.Trait.WINDOW)));
    define(select, list);
    select.hasWindow = true;
    select.inputOrder = List.of();
    return select;
  }

  private Select distinct(SparkNode operator) {
    if (operator.child(0).is("Union")) {
      return SetOperations.build(this, operator.child(0), true);
    }
    queries.use(Clause.DISTINCT);
    Select select = input(operator, List.of(), input -> input.isOpen() && input.orderBy.isEmpty());
    select.isDistinct = true;
    select.inputOrder = List.of();
    return select;
  }

  private Select sort(SparkNode operator) {
    queries.use(Clause.ORDER_BY);
    if (!operator.flag("global")) {
      throw body.refusal(operator, "Trino has no partitions to sort within");
    }
    List<SparkNode> keys = operator.nodes("order");
    boolean byColumns = keys.stream().allMatch(key -> key.child(0).is("AttributeReference"));
    Select select =
        input(
            operator,
            keys,
            input ->
                !input.isLimited()
                    && !input.operator.equals("VALUES")
                    && (byColumns || (input.body == null && !input.isDistinct)));
    ExpressionTranslator expressions = scope(select).expressions();
    List<Select.SortKey> order = new ArrayList<>();
    for (SparkNode key : keys) {
      Sql value = expressions.translate(key.child(0));
      if (!value.isConstant()) {
        order.add(new Select.SortKey(value, SortOrders.direction(body, key, value)));
      }
    }
    select.orderBy = order;
    return select;
  }

  private Select limit(SparkNode operator) {
    boolean isOffset = operator.is("Offset");
    queries.use(isOffset ? Clause.OFFSET : Clause.LIMIT);
    Select select =
        input(operator, List.of(), input -> isOffset ? !input.isLimited() : input.limit == null);
    SparkNode count = operator.node(isOffset ? "offsetExpr" : "limitExpr");
    // Trino's grammar has no room for the function's name before a parameter here.
    Sql value =
        count.is("Parameter")
            ? name(count.text("name"), BIGINT)
            : scope(select).expressions().translate(count);
    if (!count.is("Parameter") && value.constant(Long.class).isEmpty()) {
      throw body.refusal(count, "Trino takes only a number or a parameter as a count of rows");
    }
    if (isOffset) {
      select.offset = value;
    } else {
      select.limit = value;
    }
    if (select.orderBy.isEmpty()) {
      select.orderBy = select.inputOrder;
    }
    if (select.orderBy.isEmpty()) {
      body.note(Difference.ROW_CHOICE, operator);
    }
    return select;
  }

  private Select with(SparkNode operator) {
    queries.use(Clause.WITH);
    List<Layout> definitions = new ArrayList<>();
    for (SparkNode definition : operator.nodes("cteDefs")) {
      SparkNode named = definition.child(0);
      SparkNode plan = named.is("SubqueryAlias") ? named.child(0) : named;
      QueryBlock block = nested(plan);
      Select select = block.build(plan);
      List<Sql> items = block.items(select, plan);
      List<String> names = queries.names().distinct(Plans.names(plan));
      String name = queries.nameCte(named.find("alias", String.class).orElse("cte"));
      queries
          .ctes()
          .put(definition.number("id"), new QueryTranslator.Cte(name, columns(name, names, items)));
      definitions.add(
          Layout.sequence(
              heading(name, select.body == null ? List.of() : names),
              Layout.text(" AS "),
              Layout.bracketed(block.layout(select, items, names))));
    }
    SparkNode plan = operator.node("plan");
    Select select = build(plan);
    select.with.addAll(0, definitions);
    return select;
  }

  /** The values of an operator's columns. */
  List<Sql> items(Select select, SparkNode operator) {
    return Plans.output(operator).stream().map(scope(select)::column).toList();
  }

  /** The text of a query whose columns need no names but those that the author gave them. */
  Layout layout(Select select, SparkNode operator, List<Sql> items) {
    return layout(
        select, items, Plans.output(operator).stream().map(queries.names()::written).toList());
  }

  Layout layout(Select select, List<Sql> items, List<String> names) {
    boolean isStar =
        queries.names().hasStar()
            && items.size() == select.visible.size()
            && IntStream.range(0, items.size())
                .allMatch(i -> isColumn(items.get(i), names.get(i), select.visible.get(i)));
    return select.layout(items, names, isStar);
  }

  private static boolean isColumn(Sql value, String alias, Column column) {
    return (alias.isEmpty() || alias.equalsIgnoreCase(column.name()))
        && (value.form().equals(column.reference(false).form())
            || value.form().equals(column.reference(true).form()));
  }

  Select derive(Select select, SparkNode operator) {
    return derive(select, operator, queries.names().newRelation());
  }

  /** Makes a query the only relation of a new one. */
  Select derive(Select select, SparkNode operator, String alias) {
    List<Sql> items = new ArrayList<>(items(select, operator));
    List<String> wished = new ArrayList<>(Plans.names(operator));
    List<Select.SortKey> order = select.orderBy.isEmpty() ? select.inputOrder : select.orderBy;
    List<Integer> positions = new ArrayList<>();
    for (Select.SortKey key :
        queries.dependsOnOrder() || !select.isLimited() ? order : List.<Select.SortKey>of()) {
      int position = Iterables.indexOf(items, key.value()::isSameAs);
      if (position < 0) {
        position = items.size();
        items.add(key.value());
        wished.add("sort_key");
      }
      positions.add(position);
    }
    if (!select.isLimited()) {
      select.orderBy = List.of();
    }
    List<String> names = queries.names().distinct(wished);
    List<Column> columns = columns(alias, names, items);
    Layout relation =
        Layout.sequence(
            Layout.bracketed(layout(select, items, names)),
            Layout.text(" AS "),
            heading(alias, select.body == null ? List.of() : names));
    Select derived = Select.from(relation, Plans.output(operator), columns);
    derived.inputOrder =
        Streams.zip(
                positions.stream(),
                order.stream(),
                (i, key) -> new Select.SortKey(columns.get(i).reference(true), key.direction()))
            .toList();
    return derived;
  }

  static List<Column> columns(String relation, List<String> names, List<Sql> items) {
    return Streams.zip(
            names.stream(),
            items.stream(),
            (name, item) -> new Column(relation, name, item.type(), false))
        .toList();
  }

  /** A relation's name, with those of its columns if there are any: {@code t(a, b)}. */
  static Layout heading(String name, List<String> columns) {
    return columns.isEmpty()
        ? Layout.identifier(name)
        : Layout.sequence(
            Layout.identifier(name),
            Layout.text("("),
            Layout.join(Layout.text(", "), columns.stream().map(Layout::identifier).toList()),
            Layout.text(")"));
  }
}
