package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Layout.bracketed;
import static dev.icebergudf.cli.translate.sql.Layout.clause;
import static dev.icebergudf.cli.translate.sql.Layout.clauses;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Translates queries, but for their FROM clauses. */
record QueryTranslator(Context context) {
  static final Set<String> RULES =
      Set.of(
          "SELECT",
          "DISTINCT",
          "WHERE",
          "GROUP BY",
          "ROLLUP",
          "CUBE",
          "GROUPING SETS",
          "HAVING",
          "OVER",
          "WINDOW",
          "ORDER BY",
          "LIMIT",
          "OFFSET",
          "WITH",
          "UNION",
          "INTERSECT",
          "EXCEPT",
          "VALUES",
          "scalar subquery",
          "EXISTS",
          "IN subquery");

  /**
   * A query that more clauses may follow.
   *
   * @param rows what its ORDER BY sees behind its columns
   */
  private record Term(List<Layout> clauses, List<Column> columns, Scope rows, boolean isDistinct) {
    Term(List<Layout> clauses, List<Column> columns, Scope rows) {
      this(clauses, columns, rows, false);
    }

    Relation whole() {
      return new Relation(Layout.clauses(clauses), columns);
    }
  }

  Relation query(SyntaxNode query, Scope outer) {
    return context.below(query, () -> withQueries(query, outer));
  }

  /** A query within an expression, where Spark would take a VALUES for the name of a function. */
  Relation subquery(SyntaxNode query, Scope outer) {
    Relation rows = query(query, outer);
    boolean startsWithValues =
        query
            .all()
            .filter(node -> node.isToken() && !node.says("("))
            .limit(1)
            .anyMatch(token -> token.says("VALUES"));
    return startsWithValues
        ? rows.as(
            clauses(
                List.of(
                    Layout.text("SELECT *"),
                    clause("FROM", List.of(bracketed(rows.layout()).as("t"))))))
        : rows;
  }

  private Relation withQueries(SyntaxNode query, Scope outer) {
    Optional<SyntaxNode> with = query.child("With");
    SyntaxNode main = Syntax.last(query);
    if (with.isEmpty()) {
      return sorted(main, outer).whole();
    }
    context.use("WITH");
    if (Syntax.has(with.get(), "RECURSIVE")) {
      throw Context.refusal(with.get(), "Spark 3.5 has no recursive queries");
    }
    Scope scope = outer;
    List<Layout> definitions = new ArrayList<>();
    for (SyntaxNode named : with.get().rules()) {
      String name = Syntax.ownName(named).orElseThrow();
      List<String> columns = RelationTranslator.columnNames(named);
      Relation rows = query(Syntax.last(named), scope);
      definitions.add(
          Layout.sequence(
              RelationTranslator.heading(name, columns),
              Layout.text(" AS "),
              bracketed(rows.layout())));
      scope = scope.withQuery(name, rows.renamed(name, columns));
    }
    Term term = sorted(main, scope);
    List<Layout> all = new ArrayList<>(List.of(clause("WITH", definitions)));
    all.addAll(term.clauses());
    return new Relation(clauses(all), term.columns());
  }

  /** A query with any ORDER BY, OFFSET and LIMIT. Spark wants the OFFSET last. */
  private Term sorted(SyntaxNode query, Scope outer) {
    Term term = term(query.rules().get(0), outer);
    List<Layout> all = new ArrayList<>(term.clauses());
    Optional<SyntaxNode> order = query.child("OrderBy");
    if (order.isPresent()) {
      context.use("ORDER BY");
      Scope scope = term.rows().with(Scope.Kind.OUTPUTS, term.columns());
      all.add(new Ordering(context, scope).orderBy(order.get(), term.columns(), term.isDistinct()));
    }
    if (Syntax.has(query, "TIES")) {
      throw Context.refusal(query, "Spark has no WITH TIES");
    }
    Optional<SyntaxNode> limit =
        Syntax.after(query, "LIMIT").or(() -> Syntax.after(query, "FETCH"));
    if (limit.isPresent() || Syntax.has(query, "FETCH")) {
      all.add(limit.map(count -> rowCount("LIMIT", count, outer)).orElse(Layout.text("LIMIT 1")));
    }
    Syntax.after(query, "OFFSET").ifPresent(count -> all.add(rowCount("OFFSET", count, outer)));
    if (order.isEmpty() && all.size() > term.clauses().size()) {
      context.note(Difference.ROW_CHOICE, query);
    }
    return new Term(all, term.columns(), outer);
  }

  private Layout rowCount(String keyword, SyntaxNode count, Scope scope) {
    context.use(keyword);
    if (count.says("ALL")) {
      return Layout.text(keyword + " ALL");
    }
    Value number =
        context
            .rowCountAt(count)
            .map(
                name ->
                    context
                        .expressions()
                        .resolve(new Place(context, count, scope, OnError.RAISE), name.parts()))
            .orElseGet(() -> Value.of(Literals.integer(count.text())));
    Sql written =
        number.type() == BIGINT
            ? Coercions.toNearestInt(number.within(Bounds.between(0, number.bounds().max())))
            : number.sql();
    return clause(keyword, List.of(written.layout()));
  }

  private Term term(SyntaxNode term, Scope outer) {
    return switch (term.kind()) {
      case "QueryTermDefault", "QueryPrimaryDefault" -> term(term.rules().get(0), outer);
      case "QuerySpecification" -> select(term, outer);
      case "SetOperation" -> context.below(term, () -> setOperation(term, outer));
      case "InlineTable" -> values(term, outer);
      case "Subquery" -> {
        Relation inner = context.below(term, () -> sorted(term.rules().get(0), outer).whole());
        yield new Term(List.of(bracketed(inner.layout())), inner.columns(), outer);
      }
      case "Table" -> {
        Relation table = new RelationTranslator(context, outer).table(term);
        yield new Term(
            List.of(clause("TABLE", List.of(table.layout()))), table.renamed("", List.of()), outer);
      }
      default -> throw Context.noRule(term);
    };
  }

  private Term select(SyntaxNode select, Scope outer) {
    context.use("SELECT");
    List<SyntaxNode> from = select.children("RelationDefault", "JoinRelation");
    Optional<Relation> source =
        from.isEmpty()
            ? Optional.empty()
            : Optional.of(new RelationTranslator(context, outer).from(from));
    Scope rows = outer.with(Scope.Kind.INPUTS, source.map(Relation::columns).orElse(List.of()));
    List<Relation> items =
        select.children("SelectSingle", "SelectAll").stream()
            .map(item -> item(item, rows))
            .toList();
    boolean isDistinct =
        select.child("SetQuantifier").filter(each -> each.says("DISTINCT")).isPresent();
    context.use(isDistinct ? "DISTINCT" : "SELECT");
    List<Layout> all = new ArrayList<>();
    all.add(
        clause(
            isDistinct ? "SELECT DISTINCT" : "SELECT",
            items.stream().map(Relation::layout).toList()));
    source.ifPresent(relation -> all.add(relation.layout()));
    condition(select, "WHERE", rows).ifPresent(all::add);
    select.child("GroupBy").ifPresent(keys -> all.add(groupBy(keys, rows)));
    condition(select, "HAVING", rows).ifPresent(all::add);
    List<Layout> windows =
        select.children("WindowDefinition").stream().map(each -> window(each, rows)).toList();
    if (!windows.isEmpty()) {
      all.add(clause("WINDOW", windows));
    }
    return new Term(
        all, items.stream().flatMap(item -> item.columns().stream()).toList(), rows, isDistinct);
  }

  private Relation item(SyntaxNode item, Scope rows) {
    if (item.is("SelectAll")) {
      return star(item, rows);
    }
    SyntaxNode expression = Syntax.unwrap(item.rules().get(0));
    Value value = value(expression, rows);
    Optional<String> alias = Syntax.ownName(item);
    String name =
        alias.orElse(
            expression.is("ColumnReference", "Dereference")
                ? new Name(expression.identifiers()).last().text()
                : "");
    Layout layout = value.sql().layout();
    return new Relation(alias.map(layout::as).orElse(layout), List.of(new Column("", name, value)));
  }

  private static Relation star(SyntaxNode item, Scope rows) {
    if (item.rules().isEmpty()) {
      return new Relation(
          Layout.text("*"), new Relation(Layout.BREAK, rows.columns()).renamed("", List.of()));
    }
    String relation = item.rules().get(0).is("ColumnReference") ? Syntax.names(item).get(0) : "";
    List<Column> columns = rows.columns().stream().filter(column -> column.isOf(relation)).toList();
    if (item.rules().size() > 1 || relation.isEmpty() || columns.isEmpty()) {
      throw Context.refusal(item, "only the columns of a relation are selected by a star");
    }
    return new Relation(Layout.identifier(relation).then(".*"), columns);
  }

  private Optional<Layout> condition(SyntaxNode select, String keyword, Scope rows) {
    return Syntax.after(select, keyword)
        .map(
            condition -> {
              context.use(keyword);
              return clause(keyword, List.of(value(condition, rows).sql().layout()));
            });
  }

  private Layout groupBy(SyntaxNode keys, Scope rows) {
    context.use("GROUP BY");
    if (keys.child("SetQuantifier").isPresent()) {
      throw Context.refusal(keys, "Spark takes no DISTINCT or ALL before the keys");
    }
    return clause(
        "GROUP BY", keys.rules().stream().map(element -> groupingElement(element, rows)).toList());
  }

  private Layout groupingElement(SyntaxNode element, Scope rows) {
    List<Layout> sets =
        element.children("GroupingSet").stream().map(set -> groupingSet(set, rows)).toList();
    if (element.is("SingleGroupingSet") && !Syntax.has(element.rules().get(0), "(")) {
      return sets.get(0);
    }
    if (!element.is("SingleGroupingSet", "Rollup", "Cube", "MultipleGroupingSets")) {
      throw Context.noRule(element);
    }
    // Spark reads keys in brackets as a struct, unless they are a grouping set.
    String keyword =
        element.is("Rollup") ? "ROLLUP" : element.is("Cube") ? "CUBE" : "GROUPING SETS";
    context.use(keyword);
    if (element.is("Rollup", "Cube")
        || element.children("GroupingSet").stream().anyMatch(set -> set.rules().isEmpty())) {
      context.note(Difference.EMPTY_TOTAL, element);
    }
    return Layout.enclosed(keyword + " (", Layout.commas(sets), ")");
  }

  private Layout groupingSet(SyntaxNode set, Scope rows) {
    Layout keys =
        Layout.commas(set.rules().stream().map(key -> value(key, rows).sql().layout()).toList());
    return Syntax.has(set, "(") ? bracketed(keys) : keys;
  }

  private Layout window(SyntaxNode definition, Scope rows) {
    context.use("WINDOW");
    return Layout.sequence(
        Layout.identifier(Syntax.ownName(definition).orElseThrow()),
        Layout.text(" AS "),
        new Ordering(context, rows).window(Syntax.last(definition)));
  }

  private Term setOperation(SyntaxNode operation, Scope outer) {
    if (operation.child("Corresponding").isPresent()) {
      throw Context.refusal(operation, "Spark has no CORRESPONDING");
    }
    String operator = Syntax.keywords(operation);
    context.use(operator);
    Term left = term(operation.rules().get(0), outer);
    Term right = term(Syntax.last(operation), outer);
    String quantifier =
        operation.child("SetQuantifier").map(each -> " " + Syntax.keywords(each)).orElse("");
    List<Layout> all = new ArrayList<>(left.clauses());
    all.add(Layout.text(operator + quantifier));
    all.addAll(right.clauses());
    List<Column> columns =
        Streams.zip(
                left.columns().stream(),
                right.columns().stream(),
                (one, other) -> merge(operation, one, other))
            .toList();
    return new Term(all, columns, outer);
  }

  /** The column that two become in a set operation or under USING, if Spark finds Trino's type. */
  static Column merge(SyntaxNode place, Column one, Column other) {
    List<Value> both = List.of(one.value(), other.value());
    Coercions.Mix mix = Coercions.mix(both);
    if (!mix.items().equals(both.stream().map(Value::sql).toList())) {
      throw Context.refusal(place, "its columns need a cast to one type");
    }
    return new Column("", one.name(), mix.shared());
  }

  /** Spark's VALUES takes only constants, so any other rows become a union. */
  private Term values(SyntaxNode values, Scope outer) {
    context.use("VALUES");
    List<List<Value>> rows = values.rules().stream().map(row -> fields(row, outer)).toList();
    List<Coercions.Mix> columns =
        IntStream.range(0, rows.get(0).size())
            .mapToObj(i -> Coercions.mix(rows.stream().map(row -> row.get(i)).toList()))
            .toList();
    List<List<Layout>> written =
        IntStream.range(0, rows.size())
            .mapToObj(i -> columns.stream().map(column -> column.item(i).layout()).toList())
            .toList();
    List<Layout> all = new ArrayList<>();
    if (values.all().noneMatch(node -> node.is("ColumnReference", "FunctionCall", "Query"))) {
      all.add(
          clause("VALUES", written.stream().map(row -> bracketed(Layout.commas(row))).toList()));
    } else {
      written.forEach(row -> all.addAll(List.of(Layout.text("UNION ALL"), clause("SELECT", row))));
      all.remove(0);
    }
    return new Term(
        all, columns.stream().map(column -> new Column("", "", column.shared())).toList(), outer);
  }

  private List<Value> fields(SyntaxNode expression, Scope outer) {
    SyntaxNode row = Syntax.unwrap(expression);
    if (row.is("RowConstructor")
        && row.rules().stream().allMatch(field -> Syntax.ownName(field).isEmpty())) {
      return row.rules().stream()
          .map(field -> value(field.is("FieldConstructor") ? field.rules().get(0) : field, outer))
          .toList();
    }
    Value value = value(row, outer);
    if (value.type() instanceof RowOf) {
      throw Context.refusal(row, "Spark does not spread a struct over the columns of VALUES");
    }
    return List.of(value);
  }

  private Value value(SyntaxNode expression, Scope scope) {
    return context.expressions().translate(expression, scope, OnError.RAISE);
  }
}
