package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import java.util.stream.IntStream;

/** Functions that take a lambda, whose variables keep the author's names. */
final class LambdaRules {
  private LambdaRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("transform", "ArrayTransform", LambdaRules::transform);
    rules.add("filter", "ArrayFilter", LambdaRules::filter);
    rules.add("exists", "ArrayExists", call -> applied(call, "any_match"));
    rules.add("forall", "ArrayForAll", call -> applied(call, "all_match"));
    rules.add("aggregate", "ArrayAggregate", LambdaRules::reduce);
    rules.add("zip_with", "ZipWith", call -> applied(call, "zip_with"));
    rules.add("array_sort", "ArraySort", LambdaRules::sort);
    rules.add("map_filter", "MapFilter", call -> applied(call, "map_filter"));
    rules.add("transform_keys", "TransformKeys", call -> applied(call, "transform_keys"));
    rules.add("transform_values", "TransformValues", call -> applied(call, "transform_values"));
    rules.add("map_zip_with", "MapZipWith", call -> applied(call, "map_zip_with"));
  }

  /** Collections, and then a lambda. */
  private static Sql applied(SparkCall call, String function) {
    int last = call.arity() - 1;
    return call(
        function,
        IntStream.rangeClosed(0, last)
            .mapToObj(i -> i < last ? call.argument(i) : call.function(i))
            .toList());
  }

  private static boolean takesIndex(SparkCall call) {
    return call.child(1).nodes("arguments").size() == 2;
  }

  private static Sql transform(SparkCall call) {
    return takesIndex(call) ? withIndex(call) : applied(call, "transform");
  }

  /**
   * The lambda's result for each element and its position. A sequence from 0 to -1 is not empty.
   */
  private static Sql withIndex(SparkCall call) {
    call.note(Difference.SEQUENCE_LIMIT);
    Sql list = call.argument(0);
    Sql size = call("cardinality", list);
    Sql positions = call("slice", call("sequence", literal(0), size), literal(1), size);
    return call("zip_with", list, cast(positions, new SqlType.ArrayOf(INTEGER)), call.function(1));
  }

  private static Sql filter(SparkCall call) {
    if (!takesIndex(call)) {
      return applied(call, "filter");
    }
    Sql kept =
        call(
            "filter",
            call("zip", call.argument(0), withIndex(call)),
            call.lambda("pair", UNKNOWN, pair -> subscript(pair, literal(2))));
    return call(
        "transform", kept, call.lambda("pair", UNKNOWN, pair -> subscript(pair, literal(1))));
  }

  /** In Trino a text literal has the type of its own length, which the state would then keep. */
  private static Sql reduce(SparkCall call) {
    SqlType state = call.typeOf(1);
    Sql start =
        state.contains(VARCHAR::equals)
                && !state.contains(UNKNOWN::equals)
                && call.argument(1).operandsOf("CAST").isEmpty()
            ? cast(call.loose(1), state)
            : call.argument(1);
    return call("reduce", call.argument(0), start, call.function(2), call.function(3));
  }

  /** With no lambda of the author's, both engines ascend and put nulls last. */
  private static Sql sort(SparkCall call) {
    if (call.child(1).child(0).span().start() <= call.node().span().start()) {
      ComparisonRules.requireOrdered(call, call.type().parts().get(0));
      return call("array_sort", call.argument(0));
    }
    // Trino takes no result but -1, 0 and 1.
    boolean isSign = call.bounds(call.child(1).child(0)).magnitude() <= 1;
    return call(
        "array_sort",
        call.argument(0),
        call.function(1, order -> isSign ? order : call("sign", order)));
  }
}
