package dev.icebergudf.trino.inliner.ir;

import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.OperatorNotFoundException;
import io.trino.spi.TrinoException;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Expression;

/** Casts to a declared type. */
public final class Casts {
  private Casts() {}

  /** Fails unless {@code CAST} could turn what the body gives into what is declared. */
  public static void check(PlannerContext context, String subject, Type actual, Type declared) {
    try {
      if (!actual.equals(declared)) {
        context.getMetadata().getCoercion(actual, declared);
      }
    } catch (OperatorNotFoundException e) {
      throw new TrinoException(
          TYPE_MISMATCH,
          "%s is of type %s, which cannot be cast to the declared type %s"
              .formatted(subject, actual.getDisplayName(), declared.getDisplayName()),
          e);
    }
  }

  public static Expression cast(PlannerContext context, Expression value, Type type) {
    return value.type().equals(type) ? value : TrinoRelease.cast(context, value, type);
  }
}
