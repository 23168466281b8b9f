package dev.icebergudf.trino.inliner.ir;

import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.planner.Symbol;
import java.util.List;

/**
 * A scalar's analyzed body. It travels from the analyzer to the planner as the ID of the resolved
 * function, so it lives exactly as long as the query's analysis. Its own calls are still calls.
 */
public final class InlinedBody extends FunctionId {
  /**
   * Bodies that call bodies can double at each level. Past this many nodes the function runs as a
   * routine, which keeps the plan linear and each generated method within the JVM's limit.
   */
  private static final int MAX_EXPANDED_SIZE = 1_000;

  private final List<Symbol> parameters;
  private final Expression expression;
  private final boolean returnsNullOnNullInput;
  private final long ownSize;
  private final long calleesSize;

  public InlinedBody(
      String id, List<Symbol> parameters, Expression expression, boolean returnsNullOnNullInput) {
    super(id);
    this.parameters = List.copyOf(parameters);
    this.expression = expression;
    this.returnsNullOnNullInput = returnsNullOnNullInput;
    this.ownSize = IrUtils.preOrder(expression).filter(node -> !(node instanceof Constant)).count();
    this.calleesSize = IrUtils.preOrder(expression).mapToLong(InlinedBody::calleeSize).sum();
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
    return calleesSize > MAX_EXPANDED_SIZE;
  }

  private static long calleeSize(Expression node) {
    return node instanceof Call call && call.function().functionId() instanceof InlinedBody body
        ? body.ownSize + body.calleesSize
        : 0;
  }
}
