package dev.icebergudf.cli.translate.totrino.query;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Searches in Spark's trees. */
final class Plans {
  private Plans() {}

  /** Some nodes and all below them, each once, with the plans of subqueries. */
  static List<SparkNode> descendants(List<SparkNode> roots) {
    return ImmutableList.copyOf(
        Traverser.forGraph(SparkNode::references).depthFirstPreOrder(roots));
  }

  static List<SparkNode> output(SparkNode operator) {
    return operator.nodes("output");
  }

  static List<String> names(SparkNode operator) {
    return output(operator).stream().map(attribute -> attribute.text("name")).toList();
  }

  /** The ID of a column for each time that some expressions read it, outside their subqueries. */
  static List<Long> reads(List<SparkNode> expressions) {
    List<Long> ids = new ArrayList<>();
    Set<SparkNode> seen = new HashSet<>();
    Deque<SparkNode> pending = new ArrayDeque<>(expressions);
    while (!pending.isEmpty()) {
      SparkNode next = pending.pop();
      if (next.is("AttributeReference")) {
        ids.add(next.number("exprId"));
      } else if (seen.add(next)) {
        pending.addAll(next.children());
      }
    }
    return ids;
  }
}
