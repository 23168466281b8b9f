package dev.icebergudf.spark.expression;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.jspecify.annotations.Nullable;

/**
 * An input row that also carries a call's arguments, so that interpreting the call needs no state.
 */
final class BoundRow extends JoinedRow {
  private final @Nullable InternalRow input;
  private final BoundScalar call;
  private final transient @Nullable Object[] values;
  private final boolean[] isKnown;

  BoundRow(@Nullable InternalRow input, BoundScalar call) {
    super(input, InternalRow.empty());
    this.input = input;
    this.call = call;
    this.values = new Object[call.variables().size()];
    this.isKnown = new boolean[values.length];
    for (int i = 0; i < values.length; i++) {
      if (!call.children().apply(i).deterministic()) {
        argument(i);
      }
    }
  }

  @Nullable InternalRow input() {
    return input;
  }

  int positionOf(ArgumentVariable variable) {
    return call.variables().indexOf(variable);
  }

  /** Evaluates an argument the first time that it is needed. */
  @Nullable Object argument(int position) {
    if (!isKnown[position]) {
      values[position] = call.children().apply(position).eval(input);
      isKnown[position] = true;
    }
    return values[position];
  }
}
