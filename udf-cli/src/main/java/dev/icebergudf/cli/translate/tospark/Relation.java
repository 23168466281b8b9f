package dev.icebergudf.cli.translate.tospark;

import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.stream.IntStream;

/** A translated query, or an item of a FROM clause, and its columns. */
record Relation(Layout layout, List<Column> columns) {
  /** The one value of a body that is an expression. */
  static Relation of(Value value) {
    return new Relation(value.sql().layout(), List.of(new Column("", "", value)));
  }

  List<SqlType> types() {
    return columns.stream().map(column -> column.value().type()).toList();
  }

  Relation as(Layout other) {
    return new Relation(other, columns);
  }

  /** Its columns as those of a relation of some name, and with other names if any are given. */
  List<Column> renamed(String relation, List<String> names) {
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                new Column(
                    relation,
                    names.isEmpty() ? columns.get(i).name() : names.get(i),
                    columns.get(i).value()))
        .toList();
  }
}
