package dev.icebergudf.trino.system;

import dev.icebergudf.cache.FunctionCache;
import dev.icebergudf.trino.catalog.UdfCatalog;
import io.trino.spi.procedure.Procedure;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/** {@code CALL system.flush_cache()}. */
public final class FlushCacheProcedure {
  private FlushCacheProcedure() {}

  /** The SPI takes a procedure only as a method handle. */
  public static Procedure of(FunctionCache cache) {
    try {
      MethodHandle invalidate =
          MethodHandles.lookup()
              .findVirtual(FunctionCache.class, "invalidateAll", MethodType.methodType(void.class));
      return new Procedure(
          UdfCatalog.SYSTEM_SCHEMA, "flush_cache", List.of(), invalidate.bindTo(cache));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
