package dev.icebergudf.trino.routine;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.icebergudf.catalog.FunctionLabels;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoOverload;
import io.trino.spi.TrinoException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds what to warn the caller of a routine about. Trino drops the warnings from the analysis of a
 * routine's body, so a routine answers for the deprecated functions that it reaches. It reads each
 * body once for a query.
 */
final class Deprecations {
  private final RoutineCalls calls;
  private final Map<TrinoOverload, List<TrinoOverload>> callees = new ConcurrentHashMap<>();

  Deprecations(CatalogSnapshot snapshot) {
    this.calls = new RoutineCalls(snapshot);
  }

  /** What follows the function's name in Trino's warning, if a call of it deserves one. */
  Optional<String> warningFor(TrinoOverload called) {
    FunctionLabels own = called.overload().labels();
    if (own.deprecated()) {
      return Optional.of(own.advice().orElse("it may be dropped"));
    }
    String reached =
        Streams.stream(Traverser.forGraph(this::calleesOf).breadthFirst(called))
            .map(TrinoOverload::overload)
            .flatMap(each -> each.labels().warning(each.identifier()).stream())
            .distinct()
            .collect(joining("; "));
    return reached.isEmpty() ? Optional.empty() : Optional.of("through its body, " + reached);
  }

  /** What a secure body calls is a part of its secret. */
  private List<TrinoOverload> calleesOf(TrinoOverload caller) {
    return caller.overload().isSecure()
        ? List.of()
        : callees.computeIfAbsent(caller, this::findCallees);
  }

  private List<TrinoOverload> findCallees(TrinoOverload caller) {
    List<TrinoOverload> found = new ArrayList<>();
    for (List<String> name : calls.namesIn(caller)) {
      try {
        found.addAll(calls.callees(caller, name));
      } catch (TrinoException e) {
        // A broken callee must fail only the calls that reach it.
      }
    }
    return found;
  }
}
