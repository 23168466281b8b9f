package dev.icebergudf.trino.inliner.ir;

import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The ID of the function that Trino has for one call. That function takes the arguments as they are
 * written, so Trino neither orders nor coerces them, and this says how they reach the overload.
 */
public final class PickedFunction extends FunctionId {
  private final ResolvedFunction overload;
  private final CallCoercions coercions;
  private final ShortcutPolicy policy;

  public PickedFunction(ResolvedFunction overload, CallCoercions coercions, ShortcutPolicy policy) {
    super(overload.functionId().toString());
    this.overload = overload;
    this.coercions = coercions;
    this.policy = policy;
  }

  public ShortcutPolicy policy() {
    return policy;
  }

  /** The call of the overload itself. */
  public Call apply(IrContext context, List<Expression> arguments) {
    return new Call(
        overload,
        IntStream.range(0, arguments.size())
            .mapToObj(i -> coercions.value(context, i, arguments.get(coercions.positions().get(i))))
            .toList());
  }
}
