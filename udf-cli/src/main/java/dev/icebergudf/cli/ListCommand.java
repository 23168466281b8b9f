package dev.icebergudf.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.icebergudf.cache.QueryFunctions;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.text.Printable;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Print the names of a REST catalog's functions.")
final class ListCommand extends Subcommand {
  @Parameters(
      paramLabel = "NAMESPACE",
      arity = "0..1",
      description = "A dotted namespace. Default: all of them.")
  private @Nullable String namespace;

  @Mixin private CatalogOptions catalog = new CatalogOptions();

  @Option(names = "--json", description = "Print a JSON array, with each name as an array.")
  private boolean json;

  @Override
  protected void run(PrintWriter out) {
    List<FunctionIdentifier> functions = catalog.read(this::list);
    if (json) {
      ArrayNode names = JsonNodeFactory.instance.arrayNode();
      functions.forEach(function -> function.levels().forEach(names.addArray()::add));
      out.println(Printable.line(names));
    } else {
      functions.forEach(function -> out.println(Printable.line(function)));
    }
  }

  private List<FunctionIdentifier> list(QueryFunctions functions) {
    Optional<String> unsupported = functions.whyNoFunctions();
    if (unsupported.isPresent()) {
      throw new FunctionCatalogException(unsupported.get());
    }
    if (namespace == null) {
      return functions.listAllNamespaces().stream()
          .flatMap(each -> functions.list(each).stream())
          .sorted(Comparator.comparing(FunctionIdentifier::toString))
          .toList();
    }
    List<String> levels = DottedNames.parse(namespace);
    List<FunctionIdentifier> listed = functions.list(levels);
    if (listed.isEmpty() && functions.findNamespace(levels).isEmpty()) {
      throw new NoSuchNamespaceException(levels);
    }
    return listed;
  }
}
