package dev.icebergudf.trino;

import io.trino.spi.function.FunctionId;

/**
 * The ID under which one query is offered an overload. Trino hands the same object back when it has
 * picked the overload, which is the moment to say that it is unavailable.
 */
class OverloadId extends FunctionId {
  private final TrinoOverload target;

  OverloadId(long serial, TrinoOverload target) {
    super("iceberg_udf:" + serial);
    this.target = target;
  }

  final TrinoOverload target() {
    return target;
  }
}
