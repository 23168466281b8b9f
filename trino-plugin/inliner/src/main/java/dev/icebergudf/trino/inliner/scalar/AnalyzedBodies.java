package dev.icebergudf.trino.inliner.scalar;

import dev.icebergudf.trino.inliner.contract.Callee;
import io.trino.security.AccessControl;
import io.trino.spi.function.FunctionId;
import io.trino.spi.security.Identity;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The scalars' bodies that one query has analyzed, from one catalog.
 *
 * @param shared empty for a body that cannot be shared between calls
 * @param routineWork the most nodes that a row evaluates, in each body that runs as a routine
 */
record AnalyzedBodies(Map<Key, Optional<SharedBody>> shared, Map<FunctionId, Long> routineWork) {
  /** The rights to the functions that a body calls depend on who calls it. */
  record Key(FunctionId overload, Identity identity, AccessControl accessControl) {}

  static AnalyzedBodies of(Callee callee) {
    return (AnalyzedBodies)
        callee.queryState(
            () -> new AnalyzedBodies(new ConcurrentHashMap<>(), new ConcurrentHashMap<>()));
  }
}
