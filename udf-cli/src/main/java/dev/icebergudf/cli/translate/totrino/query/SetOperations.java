package dev.icebergudf.cli.translate.totrino.query;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.enclose;
import static dev.icebergudf.cli.translate.sql.Expressions.layouts;

import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.SparkTypes;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Translates UNION, INTERSECT and EXCEPT. The sandbox hands over VALUES as a union too. */
final class SetOperations {
  /** One side of the operation. */
  private record Branch(QueryBlock block, SparkNode plan, Select select, List<Sql> items) {}

  private SetOperations() {}

  static Select build(QueryBlock block, SparkNode operation, boolean isDistinctUnion) {
    QueryTranslator queries = block.queries();
    List<Branch> branches = operation.children().stream().map(plan -> branch(block, plan)).toList();
    boolean isValues =
        !isDistinctUnion
            && operation.is("Union")
            && queries.body().startsWith(firstLeaf(operation), "VALUES\\b")
            && branches.stream().allMatch(SetOperations::isOneRow);
    boolean isAll = operation.is("Union") ? !isDistinctUnion : operation.flag("isAll");
    Clause clause = isValues ? Clause.VALUES : Clause.valueOf(Ascii.toUpperCase(operation.kind()));
    queries.use(clause);

    List<SparkNode> output = Plans.output(operation);
    List<List<Sql>> columns =
        IntStream.range(0, output.size())
            .mapToObj(
                i ->
                    Coercions.unify(
                        branches.stream().map(each -> each.items().get(i)).toList(),
                        SparkTypes.of(output.get(i))))
            .toList();
    List<List<Sql>> rows =
        IntStream.range(0, branches.size())
            .mapToObj(i -> columns.stream().map(column -> column.get(i)).toList())
            .toList();
    List<String> names = queries.names().distinct(Plans.names(operation));

    Select select = new Select();
    select.operator = clause + (isAll && !isValues ? " ALL" : "");
    select.body = isValues ? values(rows) : combine(branches, rows, names, select.operator);
    select.addColumns(
        output,
        IntStream.range(0, output.size())
            .mapToObj(
                i ->
                    new Column(
                        "",
                        names.get(i),
                        Coercions.commonType(columns.get(i)).orElse(SparkTypes.of(output.get(i))),
                        false))
            .toList());
    return select;
  }

  private static Branch branch(QueryBlock outer, SparkNode plan) {
    QueryBlock block = outer.nested(plan);
    Select built = block.build(plan);
    // Trino takes no WITH in a branch, and the columns of VALUES have no names.
    Select select =
        built.with.isEmpty() && !built.operator.equals("VALUES")
            ? built
            : block.derive(built, plan);
    return new Branch(block, plan, select, block.items(select, plan));
  }

  private static SparkNode firstLeaf(SparkNode plan) {
    return plan.children().isEmpty() ? plan : firstLeaf(plan.child(0));
  }

  private static boolean isOneRow(Branch branch) {
    Select select = branch.select();
    return select.from == null
        && select.isOpen()
        && select.where.isEmpty()
        && !select.isGrouped
        && branch.items().stream()
            .noneMatch(item -> item.has(Sql.Trait.SUBQUERY) || item.has(Sql.Trait.WINDOW));
  }

  private static Layout values(List<List<Sql>> rows) {
    return Layout.clause(
        "VALUES",
        rows.stream()
            .map(
                row ->
                    row.size() == 1 && row.get(0).type() instanceof SqlType.RowOf
                        ? call("ROW", row)
                        : enclose("()", "(", row, ")"))
            .map(Sql::layout)
            .toList());
  }

  private static Layout combine(
      List<Branch> branches, List<List<Sql>> rows, List<String> names, String operator) {
    List<Layout> parts = new ArrayList<>();
    for (int i = 0; i < branches.size(); i++) {
      Branch branch = branches.get(i);
      Select select = branch.select();
      List<Sql> items = rows.get(i);
      if (select.body != null && !layouts(items).equals(layouts(branch.items()))) {
        select = branch.block().derive(select, branch.plan());
        items =
            Streams.zip(
                    branch.block().items(select, branch.plan()).stream(),
                    items.stream(),
                    (column, wanted) -> Coercions.fit(column, wanted.type()))
                .toList();
      }
      Layout text =
          i == 0
              ? branch.block().layout(select, items, names)
              : branch.block().layout(select, branch.plan(), items);
      boolean isChain = i == 0 && select.operator.equals(operator);
      boolean needsBrackets =
          select.isLimited() || !select.orderBy.isEmpty() || (select.body != null && !isChain);
      parts.add(needsBrackets ? Layout.bracketed(text) : text);
    }
    return Layout.join(Layout.sequence(Layout.SPACE, Layout.text(operator), Layout.SPACE), parts);
  }
}
