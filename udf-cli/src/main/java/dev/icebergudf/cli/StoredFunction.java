package dev.icebergudf.cli;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.cli.store.FunctionStore;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name one function in a store. */
@SuppressWarnings("NullAway.Init")
final class StoredFunction {
  @Parameters(paramLabel = "NAME", description = "A dotted name, such as fin.eu.vat.")
  private String name;

  @Option(names = "--store", paramLabel = "DIR", required = true, description = "The store.")
  private Path store;

  FunctionIdentifier identifier() {
    return FunctionIdentifier.parse(name);
  }

  Timeline timeline() throws IOException {
    return Timeline.of(FunctionStore.open(store), identifier());
  }
}
