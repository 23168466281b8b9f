package dev.icebergudf.cli.translate.totrino.query;

import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.totrino.expression.ExpressionTranslator;
import dev.icebergudf.cli.translate.totrino.expression.Scope;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that an expression of one SELECT can read. A column is written with its relation
 * where the author wrote it so, or where its name alone could mean something else.
 *
 * @param aliases the names that the select list defines, if an ORDER BY would see them first
 */
record SelectScope(
    QueryTranslator queries, Select select, Set<String> aliases, @Nullable SelectScope outer)
    implements Scope {
  @Override
  public Sql column(SparkNode attribute) {
    long id = attribute.number("exprId");
    List<Column> nearer = new ArrayList<>();
    for (SelectScope scope = this; scope != null; scope = scope.outer) {
      Sql computed = scope.select.computed.get(id);
      if (computed != null) {
        return computed;
      }
      Column column = scope.select.columns.get(id);
      if (column != null) {
        if (nearer.stream().anyMatch(column::hasSameName)) {
          throw queries.body().refusal(attribute, "two relations are named " + column.relation());
        }
        return reference(column);
      }
      nearer.addAll(scope.select.visible);
    }
    throw queries
        .body()
        .refusal(attribute, "Trino cannot read the column " + attribute.text("name") + " there");
  }

  private Sql reference(Column column) {
    return column.reference(
        named(column.name()).count() > 1
            || aliases.contains(PlanNames.key(column.name()))
            || queries.names().isWrittenQualified(column));
  }

  @Override
  public boolean hides(String name) {
    return aliases.contains(PlanNames.key(name)) || named(name).findAny().isPresent();
  }

  /** The columns of that name, from the innermost query outwards. */
  private Stream<Column> named(String name) {
    return Stream.iterate(this, Objects::nonNull, SelectScope::outer)
        .flatMap(scope -> scope.select.visible.stream())
        .filter(column -> column.name().equalsIgnoreCase(name));
  }

  @Override
  public Subquery subquery(SparkNode plan) {
    return queries.subquery(plan, this);
  }

  @Override
  public List<Layout> inputOrder() {
    return select.inputOrder.stream()
        .map(key -> key.value().layout().then(key.direction()))
        .toList();
  }

  ExpressionTranslator expressions() {
    return new ExpressionTranslator(queries.body(), this);
  }
}
