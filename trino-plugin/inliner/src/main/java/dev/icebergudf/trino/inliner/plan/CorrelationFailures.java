package dev.icebergudf.trino.inliner.plan;

import com.google.common.collect.MapMaker;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.contract.Expansion;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.TableFunctionInvocation;
import io.trino.sql.util.AstUtils;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Names the function when Trino's optimizer is left with a correlated subquery that it cannot turn
 * into a join. All that it has by then is the node from which the subquery came.
 */
public final class CorrelationFailures {
  /** An entry lives as long as its query's plan or analysis. */
  private static final Map<Node, Expansion> CALLS = new MapMaker().weakKeys().makeMap();

  /** The scalar calls on constants, each of which adds a join to the query that it stands in. */
  private static final Map<Node, Expansion> CONSTANT_LOOKUPS = new MapMaker().weakKeys().makeMap();

  private CorrelationFailures() {}

  /** Throws if a call has a part in the subquery, and otherwise leaves the error to Trino. */
  public static void check(Node origin) {
    check(
        origin,
        CALLS,
        "its query would run for each row, and Trino cannot turn this correlated subquery into a join. Pass constants, or give the body another shape");
    check(
        origin,
        CONSTANT_LOOKUPS,
        "it holds a query, and stands in a correlated subquery that Trino cannot turn into a join. Move the call out of that subquery");
  }

  private static void check(Node origin, Map<Node, Expansion> suspects, String why) {
    AstUtils.preOrder(origin)
        .map(suspects::get)
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(
            call -> {
              throw call.refusalWithCallers(why);
            });
  }

  static void blameSite(QueryCall call) {
    if (call.varies()) {
      blame(Stream.of(call.site()), call);
    } else if (call.place() == QueryCall.Place.EXPRESSION) {
      CONSTANT_LOOKUPS.put(call.site(), call.expansion());
    }
  }

  static void blame(Stream<Node> origins, QueryCall call) {
    origins
        .filter(
            node ->
                node instanceof Expression
                    || node instanceof Query
                    || node instanceof TableFunctionInvocation)
        .forEach(node -> CALLS.put(node, call.expansion()));
  }

  /** Trino gives {@code x} as the origin of {@code x IN (subquery)}. */
  static void blameOperands(PlanningContext planning, Node node) {
    ParameterUses.subqueriesBeside(node)
        .flatMap(AstUtils::preOrder)
        .map(planning.calls()::at)
        .filter(call -> call != null && call.varies())
        .findFirst()
        .ifPresent(call -> blame(node.getChildren().stream().map(Node.class::cast), call));
  }
}
