package dev.icebergudf.cli.translating;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Set;

/** The overloads that a job may call, directly or not, in one state of a library. */
final class Dependencies {
  private final Library library;
  private final CallGraph graph;

  Dependencies(List<SourceFile> sources, Parsers parsers) {
    this.library = Library.of(sources);
    this.graph = new CallGraph(library, parsers, List.of(Dialect.values()));
  }

  /** The nearest come first. */
  Set<Routine> of(Job job) {
    List<Routine> own =
        library.overloads(job.routine().function()).stream()
            .filter(job.routines()::contains)
            .toList();
    Set<Routine> reached =
        Sets.newLinkedHashSet(Traverser.<Routine>forGraph(this::callees).breadthFirst(own));
    own.forEach(reached::remove);
    return reached;
  }

  /** Both bodies call the same functions, and Trino's parser is the quicker to start. */
  private List<Routine> callees(Routine caller) {
    Dialect dialect = caller.sql(Dialect.TRINO).isPresent() ? Dialect.TRINO : Dialect.SPARK;
    return graph.callsIn(caller, dialect).stream()
        .filter(site -> !site.callee().isBehindBuiltIn())
        .flatMap(site -> library.candidates(caller, site.callee().function(), site.call()).stream())
        .toList();
  }
}
