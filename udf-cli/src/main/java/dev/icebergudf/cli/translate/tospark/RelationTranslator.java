package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Layout.bracketed;
import static dev.icebergudf.cli.translate.sql.Layout.clause;

import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.cli.translate.tospark.value.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Translates a FROM clause.
 *
 * @param outer what the query that has the clause sees
 */
record RelationTranslator(Context context, Scope outer) {
  static final Set<String> RULES =
      Set.of("FROM", "JOIN", "USING", "LATERAL", "UNNEST", "table functions of the library");

  /** The whole clause, with its keyword. */
  Relation from(List<SyntaxNode> items) {
    context.use("FROM");
    List<Layout> layouts = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (SyntaxNode item : items) {
      Relation relation = relation(item, List.copyOf(columns));
      // Spark gives a comma the precedence of a JOIN, which shows in these two.
      boolean needsBrackets =
          !columns.isEmpty()
              && item.all()
                  .anyMatch(
                      node ->
                          node.is("JoinType")
                              && (Syntax.has(node, "RIGHT") || Syntax.has(node, "FULL")));
      layouts.add(needsBrackets ? bracketed(relation.layout()) : relation.layout());
      columns.addAll(relation.columns());
    }
    return new Relation(clause("FROM", layouts), columns);
  }

  static List<String> columnNames(SyntaxNode node) {
    return node.child("ColumnAliases").map(Syntax::names).orElse(List.of());
  }

  /** A name, and any names of columns in brackets. */
  static Layout heading(String name, List<String> columns) {
    Layout list = Layout.join(Layout.text(", "), columns.stream().map(Layout::identifier).toList());
    return columns.isEmpty()
        ? Layout.identifier(name)
        : Layout.sequence(Layout.identifier(name), Layout.text("("), list, Layout.text(")"));
  }

  /**
   * Any item.
   *
   * @param before the columns to its left, which a lateral item sees
   */
  private Relation relation(SyntaxNode node, List<Column> before) {
    if (node.is("RelationDefault", "SampledRelation", "Pivot", "PatternRecognition")
        && node.children().size() == 1) {
      return relation(node.rules().get(0), before);
    }
    return switch (node.kind()) {
      case "JoinRelation" -> context.below(node, () -> join(node, before));
      case "AliasedRelation" -> aliased(node, before);
      default -> throw Context.noRule(node);
    };
  }

  private Relation aliased(SyntaxNode node, List<Column> before) {
    Relation relation = primary(node.rules().get(0), before);
    Optional<String> alias = Syntax.ownName(node);
    if (alias.isEmpty()) {
      return relation;
    }
    List<String> names = columnNames(node);
    return new Relation(
        Layout.sequence(relation.layout(), Layout.text(" AS "), heading(alias.get(), names)),
        relation.renamed(alias.get(), names));
  }

  private Relation primary(SyntaxNode node, List<Column> before) {
    Scope lateral = outer.with(Scope.Kind.INPUTS, before);
    SyntaxNode first = node.rules().get(0);
    return switch (node.kind()) {
      case "TableName" -> table(node);
      case "SubqueryRelation" -> derived(first, outer);
      case "Lateral" -> {
        context.use("LATERAL");
        yield lateral(derived(first, lateral), before);
      }
      case "Unnest" ->
          lateral(
              new Unnesting(new Place(context, node, lateral, OnError.RAISE)).translate(), before);
      case "ParenthesizedRelation" -> {
        Relation inner = context.below(node, () -> relation(first, before));
        yield inner.as(bracketed(inner.layout()));
      }
      case "TableFunctionInvocation" -> {
        Name name = new Name(first.rules().get(0).identifiers());
        Place place = new Place(context, node, outer, OnError.RAISE);
        yield new LibraryCall(place, name, first.children("TableFunctionArgument"), true).table();
      }
      default -> throw Context.noRule(node);
    };
  }

  private Relation derived(SyntaxNode query, Scope scope) {
    Relation rows = context.queries().query(query, scope);
    return new Relation(bracketed(rows.layout()), rows.renamed("", List.of()));
  }

  private static Relation lateral(Relation relation, List<Column> before) {
    return before.isEmpty()
        ? relation
        : relation.as(Layout.sequence(Layout.text("LATERAL "), relation.layout()));
  }

  /** A table, a view, or a query of a WITH clause. */
  Relation table(SyntaxNode node) {
    if (node.rules().size() > 1) {
      throw Context.noRule(node);
    }
    List<String> name = Syntax.names(node);
    String last = name.get(name.size() - 1);
    Optional<List<Column>> query = outer.findQuery(last).filter(any -> name.size() == 1);
    if (query.isPresent()) {
      return new Relation(Layout.identifier(last), query.get());
    }
    List<Column> columns =
        context.analyzer().columnsOf("SELECT * FROM " + node.rules().get(0).text(), node).stream()
            .map(column -> new Column(last, column.name(), stored(column.value())))
            .toList();
    // Trino asks the catalog for a name in lower case, and Spark asks for it as it is written.
    List<String> stored = name.stream().map(part -> part.toLowerCase(Locale.ENGLISH)).toList();
    return new Relation(Layout.identifier(Syntax.inSpark(stored)), columns);
  }

  private static Value stored(Value column) {
    return column.type().contains(Types::isZoned) ? column.inZone(Zone.UTC) : column;
  }

  private Relation join(SyntaxNode join, List<Column> before) {
    context.use("JOIN");
    Relation left = relation(join.rules().get(0), before);
    List<Column> seen = Stream.concat(before.stream(), left.columns().stream()).toList();
    Relation right =
        relation(join.children("RelationDefault", "JoinRelation", "SampledRelation").get(1), seen);
    String type =
        Syntax.has(join, "CROSS")
            ? "CROSS"
            : join.child("JoinType").map(Syntax::keywords).orElse("");
    List<Column> columns =
        Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    Layout joined = Layout.sequence(Layout.text((type + " JOIN ").stripLeading()), right.layout());
    Optional<SyntaxNode> criteria = join.child("JoinCriteria");
    if (criteria.isPresent()) {
      Layout condition;
      if (Syntax.has(criteria.get(), "USING")) {
        context.use("USING");
        List<String> keys = Syntax.names(criteria.get());
        columns = using(criteria.get(), keys, left.columns(), right.columns());
        condition =
            Layout.enclosed(
                "USING (", Layout.commas(keys.stream().map(Layout::identifier).toList()), ")");
      } else {
        Scope both = outer.with(Scope.Kind.INPUTS, columns);
        Sql on =
            context
                .expressions()
                .translate(criteria.get().rules().get(0), both, OnError.RAISE)
                .sql();
        condition = clause("ON", List.of(on.layout()));
      }
      joined = Layout.group(joined, Layout.indented(Layout.SPACE, condition));
    }
    return new Relation(Layout.sequence(left.layout(), Layout.SPACE, joined), columns);
  }

  /** The keys come first, once each, and then the other columns. */
  private static List<Column> using(
      SyntaxNode place, List<String> keys, List<Column> left, List<Column> right) {
    return Stream.concat(
            keys.stream()
                .map(key -> QueryTranslator.merge(place, named(left, key), named(right, key))),
            Stream.concat(left.stream(), right.stream())
                .filter(column -> keys.stream().noneMatch(column::isNamed)))
        .toList();
  }

  private static Column named(List<Column> columns, String name) {
    return columns.stream().filter(column -> column.isNamed(name)).findFirst().orElseThrow();
  }
}
