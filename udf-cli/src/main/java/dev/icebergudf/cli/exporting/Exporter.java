package dev.icebergudf.cli.exporting;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Writes each overload after those that it calls, and leaves out what the engine cannot take. */
public final class Exporter {
  private final LibraryView library;
  private final ExportOptions options;
  private final StatementWriter writer;
  private final ListMultimap<String, FunctionIdentifier> byName;

  private final Set<String> schemas = new LinkedHashSet<>();
  private final List<String> statements = new ArrayList<>();

  private final Set<Routine> written = new HashSet<>();
  private final Map<Routine, String> leftOut = new HashMap<>();

  private Exporter(LibraryView library, ExportOptions options) {
    this.library = library;
    this.options = options;
    this.writer =
        switch (options.dialect()) {
          case TRINO -> new TrinoWriter(library, options);
          case SPARK -> new SparkWriter(library, options);
        };
    this.byName = Multimaps.index(library.all().functions(), this::engineName);
  }

  public static Script export(Parsers parsers, List<SourceFile> sources, ExportOptions options) {
    return new Exporter(new LibraryView(parsers, options, sources), options).script();
  }

  private Script script() {
    library.calleesFirst().forEach(this::visit);
    return new Script(
        Stream.concat(
                schemas.stream().map("CREATE SCHEMA IF NOT EXISTS "::concat),
                writer.enclose(statements).stream())
            .toList(),
        written.size(),
        library.all().routines().stream()
            .filter(leftOut::containsKey)
            .map(
                each ->
                    new Problem(
                        library.source(each).file(), each + " is left out: " + leftOut.get(each)))
            .toList(),
        List.copyOf(writer.notes));
  }

  private void visit(Routine routine) {
    try {
      checkFunction(routine);
      Routine whole = writer.definedWith(routine);
      if (whole.equals(routine)) {
        write(routine);
      } else {
        checkWritten(List.of(whole));
      }
      written.add(routine);
    } catch (NotExportableException e) {
      leftOut.put(routine, e.getMessage());
    }
  }

  private void checkFunction(Routine routine) throws NotExportableException {
    if (library.source(routine).metadata().secure() && !options.reveal()) {
      throw new NotExportableException(
          "it is secure, and the engine would show its body; pass --reveal if that is meant");
    }
    for (FunctionIdentifier other : byName.get(engineName(routine.function()))) {
      if (!other.equals(routine.function())) {
        String cure =
            writer.schema(other).isEmpty() ? "; pass --catalog to keep their namespaces" : "";
        throw new NotExportableException("it would have the same name as " + other + cure);
      }
    }
  }

  private void write(Routine routine) throws NotExportableException {
    Body body = writer.body(routine);
    for (Call call : body.calls()) {
      library.checkCalleeIsKnown(routine, call);
      Optional<FunctionIdentifier> callee = library.callee(routine, call);
      if (callee.isPresent()) {
        List<Routine> candidates = library.candidates(routine, call);
        if (candidates.isEmpty()) {
          throw new NotExportableException(
              "no other overload of %s takes the arguments that it passes".formatted(callee.get()));
        }
        checkWritten(candidates);
      }
    }
    List<String> own =
        writer.write(routine, body).stream().map(each -> each.replace("\r\n", "\n")).toList();
    if (!own.stream().allMatch(each -> options.dialect().isPlain(each.replace('\n', ' ')))) {
      throw new NotExportableException(
          "a name or a comment in it holds a control character, or what Spark takes for a ${variable}");
    }
    writer.schema(routine.function()).ifPresent(schemas::add);
    statements.addAll(own);
  }

  /**
   * Checks every overload that a call may mean. One that is still waiting for this caller cannot be
   * meant, unless the call is recursive.
   */
  private void checkWritten(List<Routine> candidates) throws NotExportableException {
    for (Routine callee : candidates) {
      if (leftOut.containsKey(callee)) {
        throw new NotExportableException("it calls " + callee + ", which is left out");
      }
    }
    if (candidates.stream().noneMatch(written::contains)) {
      throw new NotExportableException("it is recursive, through " + candidates.get(0));
    }
  }

  private String engineName(FunctionIdentifier function) {
    return LetterCase.fold(writer.name(function));
  }
}
