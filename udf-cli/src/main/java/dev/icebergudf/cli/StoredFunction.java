package dev.icebergudf.cli;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The arguments that name one function in a store. */
@SuppressWarnings("NullAway.Init")
final class StoredFunction {
  @Parameters(paramLabel = "NAME", description = "A dotted name, such as fin.eu.vat.")
  private String name;

  @Mixin private StoreOption store = new StoreOption();

  FunctionIdentifier identifier() {
    return FunctionIdentifier.parse(name);
  }

  FunctionStore openStore() throws IOException {
    return store.open();
  }
}
