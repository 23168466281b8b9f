package dev.icebergudf.trino.routine;

import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.sql.BodyParser;
import io.trino.spi.TrinoException;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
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

  private final CatalogSnapshot snapshot;
  private final Set<TrinoOverload> seen = new HashSet<>();

  Volatility(CatalogSnapshot snapshot) {
    this.snapshot = snapshot;
  }

  boolean mayVary(TrinoOverload overload) {
    if (!seen.add(overload) || overload.unavailability().isPresent()) {
      return false;
    }
    for (Node node :
        BodyParser.nodes(new RoutineNames(overload.overload(), snapshot::lists).qualified())) {
      if (node instanceof FunctionCall call && mayVary(overload, call.getName().getParts())) {
        return true;
      }
    }
    return false;
  }

  private boolean mayVary(TrinoOverload caller, List<String> name) {
    try {
      if (name.size() == 1) {
        SchemaFunctionName neighbour = new SchemaFunctionName(caller.schemaName(), name.getFirst());
        return VOLATILE_BUILT_INS.contains(name.getFirst())
            || (snapshot.lists(neighbour) && mayVary(neighbour));
      }
      return name.size() == 3
          && (!name.getFirst().equals(snapshot.catalog().name())
              || mayVary(new SchemaFunctionName(name.get(1), name.getLast())));
    } catch (TrinoException e) {
      return true; // A broken callee must fail only the calls that reach it.
    }
  }

  private boolean mayVary(SchemaFunctionName function) {
    return snapshot.find(function).stream().anyMatch(this::mayVary);
  }
}
