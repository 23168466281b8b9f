package dev.icebergudf.cli.importing;

import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Imports one file into a workspace, with the shared parsers and no engine. */
public final class Imports {
  public static final SourceEngine NO_SPARK =
      sql -> {
        throw new EngineException("Spark is not running");
      };

  private final Workspace workspace;
  private Importer.Plan plan;

  Imports(Workspace workspace) {
    this.workspace = workspace;
  }

  List<NewSource> take(Dialect dialect, String name, String text) throws IOException {
    return take(dialect, Files.writeString(workspace.root().resolve(name), text));
  }

  List<NewSource> take(Dialect dialect, Path file) throws IOException {
    plan =
        Importer.plan(
            PARSERS, dialect, List.of(file), List.of("default"), workspace.sources(), NO_SPARK);
    for (NewSource source : plan.sources()) {
      if (!source.isThere()) {
        source.write();
      }
    }
    return plan.sources();
  }

  Report report() {
    return plan.report();
  }

  /** The warnings and then the notes, each after its line. */
  List<String> said() {
    return Stream.concat(report().notTaken().stream(), report().notes().stream())
        .map(each -> each.line() + ": " + each.message().replace(workspace.root() + "/", ""))
        .toList();
  }

  List<String> names() throws IOException {
    return Sources.read(workspace.sources()).stream()
        .map(each -> each.identifier().toString())
        .toList();
  }

  Definition overload(String name) throws IOException {
    return Library.of(Sources.read(workspace.sources()))
        .overloads(FunctionIdentifier.parse(name))
        .get(0)
        .overload();
  }

  String body(Dialect dialect, String name) throws IOException {
    return dialect.bodyOf(overload(name)).orElseThrow();
  }
}
