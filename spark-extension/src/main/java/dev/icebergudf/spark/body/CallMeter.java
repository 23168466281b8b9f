package dev.icebergudf.spark.body;

import dev.icebergudf.engine.ExpansionBudget;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.catalyst.Trees;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Charges what one call of the query expands to, with all that its body calls, to its budget. */
final class CallMeter {
  /** Spark walks expressions by recursion, and a thread's usual stack holds no more levels. */
  private static final int MAX_DEPTH = 2_000;

  private final ExpansionBudget budget;
  private long nodes;

  CallMeter(Overload outermost, QueryExpansion expansion) {
    budget = new ExpansionBudget(outermost, () -> new SparkForecast(expansion).bodies(outermost));
  }

  /** Spark cancels a query that is still being analyzed by interrupting its thread. */
  void countBody() {
    if (Thread.interrupted()) {
      throw SparkErrors.raise(new InterruptedException());
    }
    budget.spendBody();
  }

  /** Counts the nodes of what an action makes, but for those that calls inside it have counted. */
  <T> T count(Supplier<T> action, ToIntFunction<T> size) {
    long before = nodes;
    T result = action.get();
    countNodes(Math.max(0, size.applyAsInt(result) - (nodes - before)));
    return result;
  }

  /** Fails as Spark would later on, while the error can still be given the name of the call. */
  static void checkDepth(Expression body) {
    if (Trees.isDeeperThan(body, MAX_DEPTH)) {
      throw new StackOverflowError();
    }
  }

  void countNodes(long count) {
    nodes += count;
    budget.spendNodes(count);
  }
}
