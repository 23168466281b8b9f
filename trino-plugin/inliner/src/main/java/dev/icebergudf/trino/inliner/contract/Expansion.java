package dev.icebergudf.trino.inliner.contract;

import io.trino.spi.TrinoException;
import io.trino.spi.function.FunctionId;
import java.util.List;

/**
 * One body that is being written out, with the bodies that called it. They share one budget. This
 * holds nothing else of the query, so it may be kept in the query's analysis.
 */
public interface Expansion {
  /** Goes on into the body of a {@link Callee}. Throws on recursion. */
  Expansion enter(FunctionId callee);

  /** Throws if this is one body too many, or if the query has been cancelled. */
  void spendBody();

  /** Throws if these and all earlier nodes are too many. */
  void spendNodes(long count);

  /** Throws if these nodes alone are too many. */
  void checkFits(long count);

  /** Fills the budget again if this is the outermost body. Planning has a budget of its own. */
  void restart();

  /**
   * Throws unless a table function's body, whose columns have these names, fits what is declared.
   */
  void checkColumns(List<String> names);

  /** Throws if columns hide the parameters at these positions, and no LIMIT or OFFSET uses them. */
  void checkHidden(List<Integer> parameters);

  /** The error for a failure in the body: it names the overload, and hides a secure body. */
  TrinoException failure(RuntimeException cause);

  /** The error for a call that Trino cannot make. The text must not quote the body. */
  TrinoException refusal(String why);

  /** As {@link #refusal}, for one that passes through no {@link #failure} of its callers. */
  TrinoException refusalWithCallers(String why);
}
