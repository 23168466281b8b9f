package dev.icebergudf.cli.translate.totrino.query;

import static dev.icebergudf.cli.translate.sql.Expressions.layouts;

import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.totrino.expression.Scope;
import dev.icebergudf.cli.translate.totrino.expression.SourceBody;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Translates the queries of one body. It holds what they share, such as the names of their CTEs.
 */
public final class QueryTranslator {
  /** A query of a WITH clause, with the names and types of its columns. */
  record Cte(String name, List<Column> columns) {}

  private final SourceBody body;
  private final PlanNames names;
  private final Map<Long, Cte> ctes = new HashMap<>();
  private final Set<String> tableNames = new HashSet<>();
  private final boolean dependsOnOrder;

  /** The root is that of the whole analyzed body. */
  public QueryTranslator(SourceBody body, SparkNode root) {
    this.body = body;
    this.names = new PlanNames(body.original().sql());
    List<SparkNode> all = Plans.descendants(List.of(root));
    all.stream()
        .filter(node -> node.is("Table"))
        .map(table -> table.list("name", String.class))
        .filter(name -> name.size() == 1)
        .forEach(name -> tableNames.add(PlanNames.key(name.get(0))));
    dependsOnOrder =
        all.stream()
                .anyMatch(node -> node.is("CollectList", "First", "Last", "AnyValue", "ListAgg"))
            || all.stream().filter(node -> node.is("GlobalLimit")).count() > 1;
  }

  /** The names of the rules for queries. */
  public static SortedSet<String> ruleNames() {
    return new TreeSet<>(Stream.of(Clause.values()).map(Clause::toString).toList());
  }

  /** The scope of an expression that is a whole body. */
  public Scope outermostScope() {
    return new SelectScope(this, new Select(), Set.of(), null);
  }

  /**
   * A query that is a whole body.
   *
   * @param adapt takes the position and the value of each column, and gives what to select
   */
  public Layout translate(SparkNode plan, BiFunction<Integer, Sql, Sql> adapt) {
    QueryBlock block = new QueryBlock(this, plan, null);
    Select select = block.build(plan);
    List<Sql> items = block.items(select, plan);
    List<Sql> adapted =
        IntStream.range(0, items.size()).mapToObj(i -> adapt.apply(i, items.get(i))).toList();
    if (layouts(adapted).equals(layouts(items))) {
      return block.layout(select, plan, items);
    }
    if (select.body != null || select.isDistinct) {
      select = block.derive(select, plan);
    }
    List<Sql> columns = block.items(select, plan);
    return block.layout(
        select,
        plan,
        IntStream.range(0, items.size()).mapToObj(i -> adapt.apply(i, columns.get(i))).toList());
  }

  Scope.Subquery subquery(SparkNode plan, SelectScope outer) {
    QueryBlock block = new QueryBlock(this, plan, outer);
    Select select = block.build(plan);
    List<Sql> items = block.items(select, plan);
    return new Scope.Subquery(
        block.layout(select, plan, items), items.stream().map(Sql::type).toList());
  }

  SourceBody body() {
    return body;
  }

  PlanNames names() {
    return names;
  }

  void use(Clause clause) {
    body.draft().use(clause.toString());
  }

  /** Whether the order in which a subquery sorts its rows may matter to the query around it. */
  boolean dependsOnOrder() {
    return dependsOnOrder;
  }

  /** Spark lifts nested CTEs to one level, where their names could clash or hide a table. */
  String nameCte(String wish) {
    return PlanNames.unused(wish, tableNames);
  }

  Map<Long, Cte> ctes() {
    return ctes;
  }
}
