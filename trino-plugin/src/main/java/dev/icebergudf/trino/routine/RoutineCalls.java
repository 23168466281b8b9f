package dev.icebergudf.trino.routine;

import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import dev.icebergudf.trino.sql.BodyParser;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
import java.util.ArrayList;
import java.util.List;

/** Finds the calls in a body that runs as a routine, by their names alone. */
record RoutineCalls(CatalogSnapshot snapshot) {
  /** The parts of each name that a body calls. One that is unavailable calls nothing. */
  List<List<String>> namesIn(TrinoOverload caller) {
    if (caller.unavailability().isPresent()) {
      return List.of();
    }
    List<List<String>> names = new ArrayList<>();
    for (Node node :
        BodyParser.nodes(new RoutineNames(caller.overload(), snapshot::lists).qualified())) {
      if (node instanceof FunctionCall call) {
        names.add(call.getName().getParts());
      }
    }
    return names;
  }

  boolean isInOtherCatalog(List<String> name) {
    return name.size() == 3 && !name.getFirst().equals(snapshot.catalog().name());
  }

  /** The overloads of this catalog that a name in a body may mean. Throws if they are broken. */
  List<TrinoOverload> callees(TrinoOverload caller, List<String> name) {
    if (name.size() == 1) {
      SchemaFunctionName neighbour = new SchemaFunctionName(caller.schemaName(), name.getFirst());
      return snapshot.lists(neighbour) ? snapshot.find(neighbour) : List.of();
    }
    return name.size() == 3 && !isInOtherCatalog(name)
        ? snapshot.find(new SchemaFunctionName(name.get(1), name.getLast()))
        : List.of();
  }
}
