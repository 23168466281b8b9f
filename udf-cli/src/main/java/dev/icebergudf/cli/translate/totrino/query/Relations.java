package dev.icebergudf.cli.translate.totrino.query;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;

import com.google.common.math.LongMath;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.totrino.expression.SparkTypes;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Translates what can stand alone in a FROM clause: tables, CTEs, subqueries and {@code range}. */
final class Relations {
  /** The alias that Spark gives a subquery that has none. */
  private static final String NO_ALIAS = "__auto_generated_subquery_name";

  private Relations() {}

  static Select build(QueryBlock block, SparkNode operator) {
    SparkNode relation = operator;
    // The innermost alias of a CTE is its own name, and the outermost is the one that counts.
    while (relation.is("SubqueryAlias")) {
      relation = relation.child(0);
    }
    Optional<String> alias = alias(operator);
    return switch (relation.kind()) {
      case "Table" -> table(relation, alias);
      case "CTERelationRef" -> cte(block, relation, operator, alias);
      case "Range" -> range(block, relation, alias);
      default -> {
        String name = alias.orElseGet(block.queries().names()::newRelation);
        if (Generators.isAlone(relation)) {
          yield Generators.alone(block, relation, name);
        }
        QueryBlock nested = block.nested(relation);
        yield nested.derive(nested.build(relation), relation, name);
      }
    };
  }

  static Optional<String> alias(SparkNode operator) {
    return operator.find("alias", String.class).filter(name -> !name.equals(NO_ALIAS));
  }

  private static Select table(SparkNode table, Optional<String> alias) {
    List<String> written = table.list("name", String.class);
    String own = written.get(written.size() - 1);
    boolean hasCatalog =
        written.size() > 2 && written.get(0).equalsIgnoreCase(Sandbox.TABLE_CATALOG);
    // In Trino, a namespace of several levels is one part of a name.
    List<String> name = new ArrayList<>(written.subList(0, hasCatalog ? 1 : 0));
    if (written.size() > 1) {
      name.add(String.join(".", written.subList(name.size(), written.size() - 1)));
    }
    name.add(own);
    List<Column> columns =
        Plans.output(table).stream()
            .map(
                each ->
                    new Column(alias.orElse(own), each.text("name"), SparkTypes.of(each), false))
            .toList();
    return Select.from(aliased(name, alias), Plans.output(table), columns);
  }

  private static Select cte(
      QueryBlock block, SparkNode reference, SparkNode operator, Optional<String> alias) {
    QueryTranslator.Cte cte = block.queries().ctes().get(reference.number("cteId"));
    if (cte == null) {
      throw block.queries().body().refusal(reference, "there is no rule for a recursive query");
    }
    List<Column> columns =
        cte.columns().stream()
            .map(each -> new Column(alias.orElse(cte.name()), each.name(), each.type(), false))
            .toList();
    return Select.from(aliased(List.of(cte.name()), alias), Plans.output(operator), columns);
  }

  private static Layout aliased(List<String> name, Optional<String> alias) {
    Layout relation = Layout.identifier(name);
    return alias
        .filter(each -> !each.equalsIgnoreCase(name.get(name.size() - 1)))
        .map(relation::as)
        .orElse(relation);
  }

  /** Spark's range ends before its end, and Trino's table function at it. */
  private static Select range(QueryBlock block, SparkNode range, Optional<String> alias) {
    block.queries().use(Clause.RANGE);
    long start = range.number("start");
    long step = range.number("step");
    long last = LongMath.saturatedSubtract(range.number("end"), Long.signum(step));
    if (Long.compare(last, start) == -Long.signum(step)) {
      throw block.queries().body().refusal(range, "Trino has no empty sequence");
    }
    String name = alias.orElseGet(block.queries().names()::newRelation);
    Sql rows = call("TABLE", call("sequence", literal(start), literal(last), literal(step)));
    return Select.from(
        Layout.sequence(
            rows.layout(), Layout.text(" AS "), QueryBlock.heading(name, List.of("id"))),
        Plans.output(range),
        List.of(new Column(name, "id", BIGINT, false)));
  }
}
