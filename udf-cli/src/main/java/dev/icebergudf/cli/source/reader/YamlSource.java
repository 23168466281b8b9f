package dev.icebergudf.cli.source.reader;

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
import java.util.function.Consumer;

/** Reads one function from YAML. */
final class YamlSource {
  static final List<String> KEYS =
      List.of("definitions", "doc", "properties", "secure", "location", "setup");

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
    fields.optional("properties").map(YamlSource::properties).ifPresent(metadata::setProperties);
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

  private static Map<String, String> properties(YamlValue value) {
    Map<String, String> properties = new HashMap<>();
    for (Entry entry : value.entries().orElse(List.of())) {
      entry.value().exactText().ifPresent(text -> properties.put(entry.name(), text));
    }
    return properties;
  }
}
