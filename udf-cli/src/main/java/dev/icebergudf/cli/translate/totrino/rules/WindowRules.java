package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.suffixed;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;

import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.totrino.expression.Aggregation;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import java.util.ArrayList;
import java.util.List;

/** Functions that exist only over a window. */
final class WindowRules {
  private WindowRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("OVER", "WindowExpression", call -> call.loose(0));
    rules.add("row_number", "RowNumber", call -> ranking(call, call("row_number")).typed(BIGINT));
    rules.add("rank", "Rank", call -> ranking(call, call("rank")).typed(BIGINT));
    rules.add("dense_rank", "DenseRank", call -> ranking(call, call("dense_rank")).typed(BIGINT));
    rules.add("ntile", "NTile", call -> ranking(call, call("ntile", call.loose(0))).typed(BIGINT));
    rules.add("percent_rank", "PercentRank", call -> ranking(call, call("percent_rank")));
    rules.add("cume_dist", "CumeDist", call -> ranking(call, call("cume_dist")));
    rules.add("lag", "Lag", call -> shift(call, "lag", "lead"));
    rules.add("lead", "Lead", call -> shift(call, "lead", "lag"));
    rules.add("nth_value", "NthValue", WindowRules::nthValue);
  }

  private static Sql ranking(SparkCall call, Sql function) {
    return new Aggregation(call).over(function, false);
  }

  static Sql skipping(Sql function, boolean skipsNulls) {
    return skipsNulls ? suffixed(function, "IGNORE", Layout.text("NULLS"), List.of()) : function;
  }

  /** Trino takes no negative offset. */
  private static Sql shift(SparkCall call, String function, String opposite) {
    int offset = call.integer(1, "offset");
    List<Sql> arguments = new ArrayList<>(List.of(call.argument(0)));
    boolean hasDefault = !call.loose(2).isNullLiteral();
    if (hasDefault || Math.abs(offset) != 1) {
      arguments.add(literal(Math.abs(offset)));
    }
    if (hasDefault) {
      arguments.add(call.argument(2));
    }
    return ranking(
        call,
        skipping(
            call(offset < 0 ? opposite : function, arguments), call.node().flag("ignoreNulls")));
  }

  private static Sql nthValue(SparkCall call) {
    Sql function = call("nth_value", call.argument(0), call.loose(1));
    return new Aggregation(call).over(skipping(function, call.node().flag("ignoreNulls")), true);
  }
}
