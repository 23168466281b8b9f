package dev.icebergudf.trino.routine;

import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import io.trino.spi.TrinoException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds out whether a routine may give different results for the same arguments. Trino refuses a
 * routine that declares this wrongly, and the metadata's {@code deterministic} is only a hint. What
 * cannot be known here, such as another catalog's function, is taken to vary.
 */
final class Volatility {
  private static final Set<String> VOLATILE_BUILT_INS = Set.of("rand", "random", "shuffle", "uuid");

  private final RoutineCalls calls;
  private final Set<TrinoOverload> seen = new HashSet<>();

  Volatility(CatalogSnapshot snapshot) {
    this.calls = new RoutineCalls(snapshot);
  }

  boolean mayVary(TrinoOverload overload) {
    return seen.add(overload)
        && calls.namesIn(overload).stream().anyMatch(name -> mayVary(overload, name));
  }

  private boolean mayVary(TrinoOverload caller, List<String> name) {
    try {
      return (name.size() == 1 && VOLATILE_BUILT_INS.contains(name.getFirst()))
          || calls.isInOtherCatalog(name)
          || calls.callees(caller, name).stream().anyMatch(this::mayVary);
    } catch (TrinoException e) {
      return true; // A broken callee must fail only the calls that reach it.
    }
  }
}
