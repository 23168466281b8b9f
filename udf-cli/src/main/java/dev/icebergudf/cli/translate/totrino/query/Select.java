package dev.icebergudf.cli.translate.totrino.query;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Expressions.layouts;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT under construction. Spark's operators are folded into it from the leaves up, for as long
 * as SQL's order of clauses allows. Spark's columns are known by the IDs of their expressions.
 */
final class Select {
  /**
   * A key of an ORDER BY.
   *
   * @param direction such as {@code " DESC NULLS FIRST"}
   */
  record SortKey(Sql value, String direction) {}

  final List<Layout> with = new ArrayList<>();

  /** The clause without its keyword, or null for a query with no FROM. */
  @Nullable Layout from;

  boolean isJoin;

  /** Every column of the FROM clause. */
  final List<Column> visible = new ArrayList<>();

  /** What Spark's columns are: those of the FROM clause, or expressions over them. */
  final Map<Long, Column> columns = new HashMap<>();

  final Map<Long, Sql> computed = new HashMap<>();

  final List<Sql> where = new ArrayList<>();
  boolean isGrouped;
  final List<Sql> groupBy = new ArrayList<>();
  final List<Sql> having = new ArrayList<>();
  boolean hasWindow;
  boolean isDistinct;
  List<SortKey> orderBy = List.of();
  @Nullable Sql offset;
  @Nullable Sql limit;

  /** The order in which a subquery in FROM sorts its rows. Spark keeps it, and Trino does not. */
  List<SortKey> inputOrder = List.of();

  /** VALUES or a set operation, which stands in place of all clauses before ORDER BY. */
  @Nullable Layout body;

  /** The keywords of that body, such as {@code UNION ALL}. */
  String operator = "";

  /** A query of one relation, whose columns are Spark's attributes in order. */
  static Select from(Layout relation, List<SparkNode> attributes, List<Column> columns) {
    Select select = new Select();
    select.from = relation;
    select.addColumns(attributes, columns);
    return select;
  }

  void addColumns(List<SparkNode> attributes, List<Column> added) {
    visible.addAll(added);
    for (int i = 0; i < attributes.size(); i++) {
      columns.put(attributes.get(i).number("exprId"), added.get(i));
    }
  }

  boolean isLimited() {
    return limit != null || offset != null;
  }

  /** Whether a further operator can still act on the rows of its FROM, WHERE and GROUP BY. */
  boolean isOpen() {
    return body == null && !isDistinct && !isLimited() && with.isEmpty();
  }

  /** Whether it is no more than a FROM clause. */
  boolean isRelation() {
    return from != null
        && isOpen()
        && where.isEmpty()
        && computed.isEmpty()
        && !isGrouped
        && orderBy.isEmpty();
  }

  /** Its text, with these columns. An empty name means that a column needs no alias. */
  Layout layout(List<Sql> items, List<String> names, boolean asStar) {
    List<Layout> clauses = new ArrayList<>();
    addClause(clauses, "WITH", with);
    if (body != null) {
      clauses.add(body);
    } else {
      List<Layout> list =
          asStar
              ? List.of(Layout.text("*"))
              : Streams.zip(items.stream(), names.stream(), Select::item).toList();
      // Spark has relations with no columns, and SQL has no words for one.
      addClause(
          clauses,
          isDistinct ? "SELECT DISTINCT" : "SELECT",
          list.isEmpty() ? List.of(literal(1).layout()) : list);
      addClause(clauses, "FROM", Stream.ofNullable(from).toList());
      addCondition(clauses, "WHERE", where);
      addClause(clauses, "GROUP BY", layouts(groupBy));
      addCondition(clauses, "HAVING", having);
    }
    addClause(
        clauses, "ORDER BY", orderBy.stream().map(key -> sortKey(key, items, names)).toList());
    addClause(clauses, "OFFSET", Stream.ofNullable(offset).map(Sql::layout).toList());
    addClause(clauses, "LIMIT", Stream.ofNullable(limit).map(Sql::layout).toList());
    return Layout.clauses(clauses);
  }

  private static Layout item(Sql value, String name) {
    boolean hasName =
        value.form() instanceof Sql.Name own
            && own.parts().get(own.parts().size() - 1).equalsIgnoreCase(name);
    return name.isEmpty() || hasName ? value.layout() : value.layout().as(name);
  }

  /** A key that is computed in the select list goes by its alias, or else by its position. */
  private static Layout sortKey(SortKey key, List<Sql> items, List<String> names) {
    int position = layouts(items).indexOf(key.value().layout());
    Layout value = key.value().layout();
    if (position >= 0) {
      String name = names.get(position);
      boolean isUnique = names.stream().filter(name::equalsIgnoreCase).count() == 1;
      value =
          !name.isEmpty() && isUnique ? Layout.identifier(name) : literal(position + 1L).layout();
    }
    return value.then(key.direction());
  }

  private static void addCondition(List<Layout> clauses, String keyword, List<Sql> conditions) {
    addClause(
        clauses, keyword, conditions.isEmpty() ? List.of() : List.of(and(conditions).layout()));
  }

  private static void addClause(List<Layout> clauses, String keyword, List<Layout> items) {
    if (!items.isEmpty()) {
      clauses.add(Layout.clause(keyword, items));
    }
  }
}
