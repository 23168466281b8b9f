package dev.icebergudf.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.metadata.Representation;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.server.command.Subcommand;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Print a function from a REST catalog.")
final class ShowCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "A dotted name, such as fin.eu.vat.")
  private String name;

  @Mixin private CatalogOptions catalog = new CatalogOptions();

  @Option(names = "--json", description = "Print the metadata, as the spec's JSON.")
  private boolean json;

  @Option(names = "--reveal", description = "Print the bodies of a secure function too.")
  private boolean reveal;

  @Override
  protected void run(PrintWriter out) throws IOException {
    FunctionIdentifier identifier = FunctionIdentifier.parse(name);
    LoadedFunction function = catalog.read(functions -> functions.get(identifier));
    boolean hidden = function.metadata().secure() && !reveal;
    if (hidden) {
      commandLine().getErr().println("The function is secure: --reveal prints its bodies.");
    }
    if (!json) {
      describe(out, function, hidden);
    } else if (hidden) {
      printJson(out, withoutBodies(function.metadata()).toPrettyString());
    } else {
      printJson(out, FunctionMetadataParser.toPrettyJson(function.metadata()));
    }
  }

  /** JSON lets a string hold some control characters raw. Their escapes mean the same to it. */
  private static void printJson(PrintWriter out, String json) {
    Printable.lines(json).forEach(out::println);
  }

  /** Not valid metadata, on purpose: it must never be published in the function's place. */
  private static JsonNode withoutBodies(FunctionMetadata metadata) throws IOException {
    JsonNode tree = new ObjectMapper().readTree(FunctionMetadataParser.toJson(metadata));
    for (JsonNode definition : tree.path("definitions")) {
      for (JsonNode version : definition.path("versions")) {
        // Another writer may keep a form of the body in a field that the spec does not name.
        ((ObjectNode) version)
            .retain(
                "version-id", "timestamp-ms", "representations", "deterministic", "on-null-input");
        version
            .path("representations")
            .forEach(body -> ((ObjectNode) body).retain("type", "dialect"));
      }
    }
    return tree;
  }

  private static void describe(PrintWriter out, LoadedFunction function, boolean hidden) {
    FunctionMetadata metadata = function.metadata();
    out.println(Printable.line(function.identifier()));
    metadata.doc().ifPresent(doc -> field(out, "doc", doc));
    field(out, "uuid", metadata.functionUuid());
    field(out, "secure", metadata.secure());
    metadata.properties().forEach((key, value) -> field(out, "property " + key, value));
    function.metadataLocation().ifPresent(location -> field(out, "metadata-location", location));
    for (Definition definition : metadata.definitions()) {
      out.println();
      out.println(Printable.line(function.identifier() + signature(definition)));
      describe(out, definition, hidden);
    }
  }

  private static void describe(PrintWriter out, Definition definition, boolean hidden) {
    DefinitionVersion version = definition.currentVersion();
    definition.doc().ifPresent(doc -> field(out, "doc", doc));
    for (Parameter parameter : definition.parameters()) {
      parameter.doc().ifPresent(doc -> field(out, "parameter " + parameter.name(), doc));
    }
    definition.specificName().ifPresent(specific -> field(out, "specific-name", specific));
    String created = Timestamps.format(Instant.ofEpochMilli(version.timestampMillis()));
    field(out, "version", version.versionId() + ", created " + created);
    field(out, "deterministic", version.deterministic());
    field(out, "on-null-input", version.onNullInput());
    field(out, "return-nullable", definition.returnNullable());
    for (Representation body : version.representations()) {
      if (body instanceof SqlRepresentation sql) {
        field(out, "sql " + sql.dialect(), hidden ? "(hidden)" : sql.sql());
      } else {
        field(out, "representation", body.type());
      }
    }
  }

  /** What follows the name in a signature. */
  static String signature(Definition definition) {
    String parameters =
        definition.parameters().stream()
            .map(parameter -> parameter.name() + " " + parameter.type())
            .collect(joining(", ", "(", ")"));
    return parameters + " returns " + definition.describeResult();
  }

  private static void field(PrintWriter out, String label, Object value) {
    String text = value.toString();
    String start = "  " + Printable.line(label) + ":";
    if (text.contains("\n")) {
      out.println(start);
      Printable.lines(text).forEach(line -> out.println("    " + line));
    } else {
      out.println(start + " " + Printable.line(text));
    }
  }
}
