package dev.icebergudf.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icebergudf.cache.NamespaceFunctions;
import dev.icebergudf.cache.QueryFunctions;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.FunctionLabels;
import dev.icebergudf.catalog.NoSuchNamespaceException;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.command.StoreOption;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.Listing;
import dev.icebergudf.server.store.Parallel;
import dev.icebergudf.server.store.StoreException;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Print the functions of a REST catalog or of a store.")
final class ListCommand extends Subcommand {
  /** Exactly one of these is given. */
  static final class Source {
    @ArgGroup(exclusive = false)
    private @Nullable CatalogOptions catalog;

    @ArgGroup(exclusive = false)
    private @Nullable StoreOption store;
  }

  /** A function, with its metadata or the reason why that cannot be read, if it was asked for. */
  private record Item(
      FunctionIdentifier name, Optional<FunctionMetadata> metadata, Optional<String> error) {
    static Item named(FunctionIdentifier name) {
      return new Item(name, Optional.empty(), Optional.empty());
    }

    static Item loaded(FunctionIdentifier name, FunctionMetadata metadata) {
      return new Item(name, Optional.of(metadata), Optional.empty());
    }

    static Item broken(FunctionIdentifier name, Exception failure) {
      return new Item(name, Optional.empty(), Optional.of(String.valueOf(failure.getMessage())));
    }
  }

  @Parameters(
      paramLabel = "NAMESPACE",
      arity = "0..1",
      description = "A dotted namespace. Default: all of them.")
  private @Nullable String namespace;

  @ArgGroup(multiplicity = "1")
  private Source source = new Source();

  @Option(
      names = "--long",
      description = "Print signatures, docs, owners, tags and deprecation too.")
  private boolean isLong;

  @Option(names = "--json", description = "Print a JSON array, with each name as an array.")
  private boolean json;

  @Override
  protected void run(PrintWriter out) throws IOException {
    List<Item> items =
        source.catalog != null
            ? source.catalog.read(this::list)
            : list(requireNonNull(source.store));
    List<Item> sorted =
        items.stream().sorted(Comparator.comparing(item -> item.name().toString())).toList();
    if (json) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      sorted.forEach(item -> add(array, item));
      out.println(Printable.line(array));
    } else {
      sorted.forEach(item -> print(out, item.name().toString(), details(item)));
    }
  }

  private List<Item> list(QueryFunctions functions) {
    Optional<String> unsupported = functions.whyNoFunctions();
    if (unsupported.isPresent()) {
      throw new FunctionCatalogException(unsupported.get());
    }
    if (namespace == null) {
      return functions.listAllNamespaces().stream()
          .flatMap(each -> list(functions, each).stream())
          .toList();
    }
    List<String> levels = DottedNames.parse(namespace);
    List<Item> listed = list(functions, levels);
    if (listed.isEmpty() && functions.findNamespace(levels).isEmpty()) {
      throw new NoSuchNamespaceException(levels);
    }
    return listed;
  }

  private List<Item> list(QueryFunctions functions, List<String> levels) {
    if (!isLong) {
      return functions.list(levels).stream().map(Item::named).toList();
    }
    NamespaceFunctions all = functions.loadAll(levels);
    List<Item> items = new ArrayList<>();
    all.loaded().forEach(each -> items.add(Item.loaded(each.identifier(), each.metadata())));
    all.broken().forEach(each -> items.add(Item.broken(each.identifier(), each.failure())));
    return items;
  }

  private List<Item> list(StoreOption store) throws IOException {
    try (FunctionStore opened = store.location().open()) {
      Contents contents = opened.contents();
      return Parallel.map(
          names(contents), name -> isLong ? load(contents, name) : Item.named(name));
    }
  }

  private List<FunctionIdentifier> names(Contents contents) throws IOException {
    if (namespace == null) {
      return contents.functions();
    }
    List<String> levels = DottedNames.parse(namespace);
    Listing listing = contents.listing(levels);
    if (!listing.exists()) {
      throw new NoSuchNamespaceException(levels);
    }
    return listing.functions().values().asList();
  }

  private static Item load(Contents contents, FunctionIdentifier name) throws IOException {
    try {
      Optional<String> file = contents.currentFile(name);
      // It has no file if it was dropped since it was listed.
      return file.isEmpty() ? Item.named(name) : Item.loaded(name, contents.read(name, file.get()));
    } catch (StoreException damaged) {
      return Item.broken(name, damaged);
    }
  }

  private static List<String> details(Item item) {
    List<String> lines = new ArrayList<>();
    item.error().ifPresent(error -> lines.add("cannot be read: " + error));
    if (item.metadata().isPresent()) {
      FunctionMetadata metadata = item.metadata().get();
      FunctionLabels labels = FunctionLabels.of(metadata);
      metadata.doc().ifPresent(doc -> doc.lines().forEach(lines::add));
      labels.owner().ifPresent(owner -> lines.add("owner: " + owner));
      if (!labels.tags().isEmpty()) {
        lines.add("tags: " + String.join(", ", labels.tags()));
      }
      if (labels.deprecated()) {
        lines.add("deprecated" + labels.advice().map(": "::concat).orElse(""));
      }
      if (metadata.secure()) {
        lines.add("secure");
      }
      for (Definition overload : metadata.definitions()) {
        lines.add(ShowCommand.signature(overload));
        overload.doc().ifPresent(doc -> doc.lines().forEach(line -> lines.add("  " + line)));
      }
    }
    return lines;
  }

  private void add(ArrayNode array, Item item) {
    if (!isLong) {
      item.name().levels().forEach(array.addArray()::add);
      return;
    }
    ObjectNode function = array.addObject();
    item.name().levels().forEach(function.putArray("name")::add);
    item.error().ifPresent(error -> function.put("error", error));
    item.metadata().ifPresent(metadata -> describe(function, metadata));
  }

  private static void describe(ObjectNode function, FunctionMetadata metadata) {
    FunctionLabels labels = FunctionLabels.of(metadata);
    metadata.doc().ifPresent(doc -> function.put("doc", doc));
    labels.owner().ifPresent(owner -> function.put("owner", owner));
    labels.tags().forEach(function.putArray("tags")::add);
    function.put("deprecated", labels.deprecated());
    labels.advice().ifPresent(advice -> function.put("advice", advice));
    function.put("secure", metadata.secure());
    ArrayNode overloads = function.putArray("overloads");
    for (Definition definition : metadata.definitions()) {
      ObjectNode overload =
          overloads.addObject().put("signature", ShowCommand.signature(definition));
      definition.doc().ifPresent(doc -> overload.put("doc", doc));
    }
  }
}
