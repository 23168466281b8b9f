package dev.icebergudf.trino.inliner.body;

import static io.trino.spi.StandardErrorCode.EXPRESSION_NOT_CONSTANT;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static io.trino.sql.analyzer.SemanticExceptions.semanticException;

import dev.icebergudf.trino.inliner.ir.Casts;
import io.trino.Session;
import io.trino.spi.type.Type;
import io.trino.sql.ir.Constant;
import io.trino.sql.tree.Expression;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets a parameter stand where Trino wants a constant, as in {@code TABLE(sequence(1, n))}. */
public final class ConstantParameters {
  private ConstantParameters() {}

  /** The value, or null if the expression names no parameter, and so is for Trino to evaluate. */
  public static @Nullable Constant evaluate(Expression expression, Type type, Session session) {
    BodyFrame frame = BodyFrame.of(session);
    if (frame == null || !frame.parameters().areNamedIn(expression)) {
      return null;
    }
    DetachedExpression value =
        DetachedExpression.analyze(
            frame.caller(), frame.parameters().scope(), expression, Map.of());
    if (!value.isConstant()) {
      throw semanticException(
          EXPRESSION_NOT_CONSTANT,
          expression,
          "Trino needs a constant here, so the argument must be one");
    }
    if (!frame.caller().canCoerce(value.type(), type)) {
      throw semanticException(
          TYPE_MISMATCH, expression, "Cannot cast type %s to %s", value.type(), type);
    }
    return value.evaluate((context, result) -> new Casts(context).cast(result, type));
  }
}
