package dev.icebergudf.cli.source.reader;

import static dev.icebergudf.catalog.FunctionLabels.DEPRECATED;
import static dev.icebergudf.catalog.FunctionLabels.OWNER;
import static dev.icebergudf.catalog.FunctionLabels.TAGS;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SetupStatement;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.YamlValue.Entry;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads one function from YAML. */
final class YamlSource {
  static final List<String> KEYS =
      List.of(
          "definitions",
          "doc",
          OWNER,
          TAGS,
          DEPRECATED,
          "properties",
          "secure",
          "location",
          "setup");

  private YamlSource() {}

  static SourceFile read(FunctionIdentifier identifier, Path path, Consumer<Problem> warnings)
      throws IOException {
    YamlFile file = YamlFile.read(path);
    return read(identifier, file.root().orElseThrow(file::failure), warnings);
  }

  static SourceFile read(FunctionIdentifier identifier, YamlValue root, Consumer<Problem> warnings)
      throws IOException {
    YamlFile file = root.file();

    YamlFields fields = root.fields(KEYS).orElseThrow(file::failure);

    FunctionMetadataBuilder metadata = FunctionMetadata.builder();
    fields.text("doc").ifPresent(metadata::setDoc);
    fields.text("location").ifPresent(metadata::setLocation);
    fields.bool("secure").ifPresent(metadata::setSecure);
    Map<String, String> properties = properties(fields);
    if (!properties.isEmpty() || fields.optional("properties").isPresent()) {
      metadata.setProperties(properties);
    }
    List<SetupStatement> setup = YamlSetup.read(file, fields, identifier.namespace());
    YamlDefinitions definitions = new YamlDefinitions(identifier);
    fields.required("definitions").flatMap(YamlValue::nonEmptyList).ifPresent(definitions::addAll);
    if (file.problemCount() > 0) {
      throw file.failure();
    }
    file.warnings().forEach(warnings);
    definitions.definitions().forEach(metadata::addDefinition);
    return new SourceFile(
        identifier, file.path(), metadata.build(), setup, definitions.tests(), definitions.notes());
  }

  /** The entries of {@code properties}, and the labels, which are stored among them. */
  private static Map<String, String> properties(YamlFields fields) {
    Map<String, String> properties = new HashMap<>();
    for (Entry entry :
        fields.optional("properties").flatMap(YamlValue::entries).orElse(List.of())) {
      entry.value().exactText().ifPresent(text -> properties.put(entry.name(), text));
    }
    addLabel(properties, fields, OWNER, YamlValue::name);
    addLabel(properties, fields, TAGS, YamlSource::tags);
    addLabel(properties, fields, DEPRECATED, YamlSource::deprecation);
    return properties;
  }

  private static void addLabel(
      Map<String, String> properties,
      YamlFields fields,
      String key,
      Function<YamlValue, Optional<String>> reader) {
    Optional<YamlValue> value = fields.optional(key);
    if (value.isPresent() && properties.containsKey(key)) {
      value.get().report("'%s' is also set under 'properties'; keep one of the two".formatted(key));
    }
    value.flatMap(reader).ifPresent(text -> properties.put(key, text));
  }

  private static Optional<String> tags(YamlValue value) {
    return value
        .list()
        .filter(items -> !items.isEmpty())
        .map(
            items ->
                items.stream()
                    .flatMap(item -> tag(item).stream())
                    .distinct()
                    .collect(joining(",")));
  }

  private static Optional<String> tag(YamlValue item) {
    return item.name()
        .flatMap(
            tag ->
                tag.contains(",")
                    ? item.refuse("a tag cannot hold a comma; make an item of each tag")
                    : Optional.of(tag.strip()));
  }

  private static Optional<String> deprecation(YamlValue value) {
    return value.isBoolean()
        ? value.bool().filter(deprecated -> deprecated).map(String::valueOf)
        : value.name();
  }
}
