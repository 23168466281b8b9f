package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import dev.icebergudf.cli.translate.sql.Conditions;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.List;
import java.util.stream.IntStream;

/** Maps and structs. Spark fails for a key that comes twice, and so do Trino's constructors. */
final class MapRules {
  private MapRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("map", "CreateMap", MapRules::create);
    rules.add("map[key]", "GetMapValue", MapRules::lookUp);
    rules.renamed("map_from_arrays", "MapFromArrays", "map");
    rules.add("map_from_entries", "MapFromEntries", MapRules::fromEntries);
    rules.same("map_keys", "MapKeys");
    rules.same("map_values", "MapValues");
    rules.add(
        "map_entries",
        "MapEntries",
        call -> cast(call("map_entries", call.argument(0)), call.type()));
    rules.add("map_concat", "MapConcat", MapRules::merge);
    rules.rewritten("map_contains_key", "MapContainsKey");
    rules.add("struct and named_struct", "CreateNamedStruct", MapRules::struct);
    rules.add("struct.field", "GetStructField", call -> field(call, call.argument(0)));
    rules.add(
        "list.field",
        "GetArrayStructFields",
        call ->
            call(
                "transform",
                call.argument(0),
                call.lambda("x", call.typeOf(0).parts().get(0), row -> field(call, row))));
  }

  private static List<SparkNode> alternate(SparkCall call, int first) {
    return IntStream.iterate(first, i -> i < call.arity(), i -> i + 2)
        .mapToObj(call::child)
        .toList();
  }

  private static Sql create(SparkCall call) {
    if (call.arity() == 0) {
      return call("map");
    }
    Sql keys = ArrayRules.create(call, alternate(call, 0));
    Sql values = ArrayRules.create(call, alternate(call, 1));
    return call("map", keys, values)
        .typed(new SqlType.MapOf(keys.type().parts().get(0), values.type().parts().get(0)));
  }

  /** Trino's subscript fails for a key that is missing. */
  static Sql lookUp(SparkCall call) {
    call.require(
        call.typeOf(1).parts().isEmpty(), "the engines compare keys that hold nulls differently");
    ComparisonRules.noteNaN(call, call.typeOf(1));
    return call("element_at", call.argument(0), call.argument(1));
  }

  /** Spark gives null if an entry is null, and Trino fails. */
  private static Sql fromEntries(SparkCall call) {
    Sql entries = call.argument(0);
    return onlyIf(
        call.child(0).type().containsNull()
            ? call("none_match", entries, call.lambda("x", UNKNOWN, Conditions::isNull))
            : TRUE,
        call("map_from_entries", entries));
  }

  /** Trino's own {@code map_concat} lets the last of two equal keys win. */
  private static Sql merge(SparkCall call) {
    return call.arguments().stream()
        .map(map -> call("map_entries", map))
        .reduce(Expressions::concat)
        .map(entries -> call("map_from_entries", entries))
        .orElseGet(() -> call("map"));
  }

  /** Only a cast gives the fields of a row their names. */
  private static Sql struct(SparkCall call) {
    Sql row = call("ROW", alternate(call, 1).stream().map(call::loose).toList());
    if (!call.type().contains(UNKNOWN::equals)) {
      return cast(row, call.type());
    }
    call.require(
        call.parent().filter(parent -> parent.node().is("Cast")).isPresent(),
        "a field is a bare NULL, which needs a cast");
    return row;
  }

  private static Sql field(SparkCall call, Sql row) {
    return field(row, (SqlType.RowOf) row.type(), (int) call.node().number("ordinal"));
  }

  /** By name, unless Trino could not tell that from another. */
  static Sql field(Sql row, SqlType.RowOf type, int index) {
    String name = type.names().get(index);
    boolean isUnique = type.names().stream().filter(name::equalsIgnoreCase).count() == 1;
    return (isUnique ? Expressions.field(row, name) : subscript(row, literal(index + 1L)))
        .typed(type.parts().get(index));
  }
}
