package dev.icebergudf.trino.catalog;

import dev.icebergudf.trino.inliner.contract.Inliner;
import io.trino.spi.TrinoException;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionMetadata;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The ID under which one query is offered an overload. Trino hands the same object back when it has
 * picked the overload, which is the moment to say that it is unavailable.
 */
public class OverloadId extends FunctionId {
  private static final AtomicLong SERIALS = new AtomicLong();

  private final TrinoOverload target;

  public OverloadId(TrinoOverload target) {
    super(Inliner.CONNECTOR_NAME + ":" + SERIALS.incrementAndGet());
    this.target = target;
  }

  public final TrinoOverload target() {
    return target;
  }

  /** Why this query cannot call the overload, if that is known without analyzing the body. */
  public Optional<TrinoException> refusal() {
    return target.unavailability();
  }

  /** The overload's signature, under this ID. */
  public final FunctionMetadata toMetadata() {
    return target.toMetadata(this);
  }
}
