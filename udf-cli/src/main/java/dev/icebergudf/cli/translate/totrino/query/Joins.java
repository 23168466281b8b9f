package dev.icebergudf.cli.translate.totrino.query;

import static dev.icebergudf.cli.translate.sql.Conditions.exists;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static java.util.Objects.requireNonNull;

import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Translates joins. Trino has no semi or anti join, so those become EXISTS. */
final class Joins {
  private static final Map<String, String> KEYWORDS =
      Map.of("LeftOuter", "LEFT JOIN", "RightOuter", "RIGHT JOIN", "FullOuter", "FULL JOIN");

  private Joins() {}

  static Select build(QueryBlock block, SparkNode join) {
    Select left = relation(block, join.child(0));
    Select right =
        join.is("LateralJoin")
            ? lateral(block, left, join.node("right").node("plan"))
            : relation(block, join.child(1));
    String type = join.text("joinType");
    Optional<SparkNode> condition = join.find("condition", SparkNode.class);
    if (type.equals("LeftSemi") || type.equals("LeftAnti")) {
      block.queries().use(type.equals("LeftSemi") ? Clause.SEMI_JOIN : Clause.ANTI_JOIN);
      SelectScope inner = new SelectScope(block.queries(), right, Set.of(), block.scope(left));
      condition.ifPresent(each -> right.where.add(inner.expressions().translateFilter(each)));
      Sql found = exists(right.layout(List.of(literal(1)), List.of(""), false));
      left.where.add(type.equals("LeftSemi") ? found : not(found));
      return left;
    }
    block.queries().use(Clause.JOIN);
    left.visible.addAll(right.visible);
    left.columns.putAll(right.columns);
    Layout relation = requireNonNull(right.from);
    append(
        left,
        KEYWORDS.getOrDefault(type, "JOIN"),
        right.isJoin ? Layout.bracketed(relation) : relation,
        condition.map(each -> block.scope(left).expressions().translateFilter(each)));
    return left;
  }

  /** Joins a relation to those of a query. An inner join with no condition is a cross join. */
  static void append(Select select, String keywords, Layout relation, Optional<Sql> condition) {
    Layout joined =
        keywords.equals("JOIN") && condition.isEmpty()
            ? Layout.sequence(Layout.text("CROSS JOIN "), relation)
            : Layout.group(
                Layout.text(keywords + " "),
                relation,
                Layout.indented(Layout.SPACE, Layout.text("ON "), condition.orElse(TRUE).layout()));
    select.from = Layout.sequence(requireNonNull(select.from), Layout.SPACE, joined);
    select.isJoin = true;
    select.inputOrder = List.of();
  }

  private static Select relation(QueryBlock block, SparkNode side) {
    Select select = block.build(side);
    return select.isRelation() ? select : block.derive(select, side);
  }

  private static Select lateral(QueryBlock block, Select left, SparkNode plan) {
    block.queries().use(Clause.LATERAL);
    SparkNode query = plan;
    while (query.is("SubqueryAlias")) {
      query = query.child(0);
    }
    String alias = Relations.alias(plan).orElseGet(block.queries().names()::newRelation);
    QueryBlock inner = new QueryBlock(block.queries(), query, block.scope(left));
    if (Generators.isAlone(query)) {
      return Generators.alone(inner, query, alias);
    }
    Select right = inner.derive(inner.build(query), query, alias);
    right.from = Layout.sequence(Layout.text("LATERAL "), requireNonNull(right.from));
    return right;
  }
}
