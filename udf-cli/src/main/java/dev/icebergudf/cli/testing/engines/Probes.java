package dev.icebergudf.cli.testing.engines;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Functions that are made to ask an engine about one source. They stand in its namespace and have
 * its properties, so SQL means in them what it means in that source's bodies.
 */
public record Probes(SourceFile source, List<SourceFile> sources) {
  public Probes(SourceFile source) {
    this(source, new ArrayList<>());
  }

  /** Adds a function. Its one overload is made from its name, which the body may need. */
  public Routine add(Function<FunctionIdentifier, Definition> overload) {
    FunctionIdentifier owner = source.identifier();
    FunctionIdentifier name =
        new FunctionIdentifier(owner.namespace(), owner.name() + "$probe" + sources.size());
    Definition definition = overload.apply(name);
    FunctionMetadata metadata =
        FunctionMetadata.builder()
            .setProperties(source.metadata().properties())
            .addDefinition(definition)
            .build();
    sources.add(new SourceFile(name, source.file(), metadata, List.of(), List.of()));
    return new Routine(name, definition);
  }
}
