package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.field;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.name;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Layout.bracketed;
import static dev.icebergudf.cli.translate.sql.Layout.clause;
import static dev.icebergudf.cli.translate.sql.Layout.clauses;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;

import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.MapOf;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.tospark.invocation.Rule;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Translates UNNEST into one of Spark's generators, with its columns in Trino's order. */
record Unnesting(Place place) {
  Relation translate() {
    place.context().use("UNNEST");
    List<Value> collections = place.operands(Rule.Kind.STRICT, place.node().rules()).values();
    boolean isNumbered = Syntax.has(place.node(), "ORDINALITY");
    Value first = collections.get(0);
    if (collections.size() > 1
        && !collections.stream().allMatch(each -> each.type() instanceof ArrayOf)) {
      throw place.refusal("Spark explodes a map only by itself");
    }
    if (collections.size() == 1 && !isNumbered) {
      boolean holdsRows = first.type() instanceof ArrayOf array && array.element() instanceof RowOf;
      return new Relation(
          call(holdsRows ? "inline" : "explode", first.sql()).layout(), columns(first, NULL));
    }
    // These are the names that posexplode gives to its columns.
    Sql element = name("col", UNKNOWN);
    List<Column> columns = new ArrayList<>();
    Sql exploded = first.sql();
    if (collections.size() == 1) {
      columns.addAll(columns(first, element));
    } else {
      // Trino takes a null array for an empty one. A call keeps a column's name off its field.
      exploded =
          call(
              "arrays_zip",
              collections.stream()
                  .map(each -> call("coalesce", each.sql(), call("array")))
                  .toList());
      for (int i = 0; i < collections.size(); i++) {
        columns.addAll(columns(collections.get(i), field(element, Integer.toString(i))));
      }
    }
    if (isNumbered) {
      Sql position = plus(name("pos", INTEGER), literal(1));
      columns.add(
          new Column("", "", Value.ofInt(position, Bounds.between(1, Bounds.LENGTH.max()))));
    }
    List<Layout> items = columns.stream().map(column -> column.value().sql().layout()).toList();
    Layout from = clause("FROM", List.of(call("posexplode", exploded).layout()));
    return new Relation(bracketed(clauses(List.of(clause("SELECT", items), from))), columns);
  }

  /** The columns of one collection, each with the text that reads it from an element. */
  private static List<Column> columns(Value collection, Sql element) {
    if (collection.type() instanceof MapOf) {
      return List.of(
          new Column("", "", collection.part(0, name("key", UNKNOWN))),
          new Column("", "", collection.part(1, name("value", UNKNOWN))));
    }
    Value value = collection.part(0, element);
    if (!(value.type() instanceof RowOf row && value.sparkType() instanceof RowOf inSpark)) {
      return List.of(new Column("", "", value));
    }
    return IntStream.range(0, row.names().size())
        .mapToObj(
            i ->
                new Column(
                    "", row.names().get(i), value.part(i, field(element, inSpark.names().get(i)))))
        .toList();
  }
}
