package dev.icebergudf.trino.inliner.ir;

import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Case;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.WhenClause;
import io.trino.sql.planner.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * A scalar's analyzed body. It travels from the analyzer to the planner as the ID of the resolved
 * function, so it lives exactly as long as the query's analysis. Its own calls are still calls.
 */
public final class InlinedBody extends FunctionId {
  /**
   * Bodies that call bodies can double at each level. Past this many nodes the function runs as a
   * routine, which keeps the plan linear and each generated method within the JVM's limit.
   */
  private static final int MAX_CALLEES_SIZE = 1_000;

  /** Or past this depth, since Trino walks and serializes an expression by recursion. */
  private static final int MAX_CALLEES_DEPTH = 100;

  private final List<Symbol> parameters;
  private final Expression expression;
  private final boolean returnsNullOnNullInput;
  private final long ownSize;
  private final long calleesSize;
  private final long calleesDepth;
  private final long depth;
  private final long slowCalls;
  private long work = -1;

  public InlinedBody(
      String id, List<Symbol> parameters, Expression expression, boolean returnsNullOnNullInput) {
    super(id);
    this.parameters = List.copyOf(parameters);
    this.expression = expression;
    this.returnsNullOnNullInput = returnsNullOnNullInput;
    this.ownSize = IrContext.size(expression);
    this.calleesSize =
        IrUtils.preOrder(expression)
            .mapToLong(node -> of(node).map(InlinedBody::size).orElse(0L))
            .sum();
    this.calleesDepth = depth(expression, 0);
    this.depth = depth(expression, 1);
    this.slowCalls = SlowCalls.count(expression);
  }

  public List<Symbol> parameters() {
    return parameters;
  }

  Expression expression() {
    return expression;
  }

  boolean returnsNullOnNullInput() {
    return returnsNullOnNullInput;
  }

  public boolean isTooLargeToInline() {
    return calleesSize > MAX_CALLEES_SIZE || calleesDepth > MAX_CALLEES_DEPTH;
  }

  /** The nodes that a call adds to a plan. */
  public long size() {
    return ownSize + calleesSize;
  }

  /** How many {@link SlowCalls} a call adds to a plan. */
  public long slowCalls() {
    return slowCalls;
  }

  /** The most nodes that one row evaluates, given that figure for each routine. */
  public long work(ToLongFunction<FunctionId> routines) {
    if (work < 0) {
      work = work(expression, routines);
    }
    return work;
  }

  /** A row takes only one branch of a CASE. */
  private static long work(Expression node, ToLongFunction<FunctionId> routines) {
    if (node instanceof Case choice) {
      long tests = 0;
      long longest = work(choice.defaultValue(), routines);
      for (WhenClause clause : choice.whenClauses()) {
        tests += work(clause.getOperand(), routines);
        longest = Math.max(longest, work(clause.getResult(), routines));
      }
      return tests + longest;
    }
    long own = node instanceof Constant ? 0 : 1;
    if (node instanceof Call call) {
      FunctionId id = call.function().functionId();
      own =
          id instanceof InlinedBody body
              ? body.work(routines)
              : Math.max(1, routines.applyAsLong(id));
    }
    return own + node.children().stream().mapToLong(child -> work(child, routines)).sum();
  }

  /** A call is as deep as its body, and any other node as deep as {@code own}. */
  private static long depth(Expression node, long own) {
    return of(node).map(body -> body.depth).orElse(own)
        + node.children().stream().mapToLong(child -> depth(child, own)).max().orElse(0);
  }

  static Optional<InlinedBody> of(Expression node) {
    return node instanceof Call call && call.function().functionId() instanceof InlinedBody body
        ? Optional.of(body)
        : Optional.empty();
  }
}
