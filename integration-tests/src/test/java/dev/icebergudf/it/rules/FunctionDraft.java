package dev.icebergudf.it.rules;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.store.FunctionStore;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataBuilder;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A function that a test is writing. Giving an overload its body publishes the function. */
final class FunctionDraft {
  private final Path store;
  private final FunctionIdentifier name;
  private final FunctionMetadataBuilder function = FunctionMetadata.builder();
  private DefinitionBuilder definition;
  private DefinitionVersion.Builder version;

  private FunctionDraft(Path store, String name) {
    this.store = store;
    this.name = FunctionIdentifier.parse(name);
  }

  static FunctionDraft scalar(Path store, String name, String parameters, String returns) {
    return new FunctionDraft(store, name).andScalar(parameters, returns);
  }

  static FunctionDraft table(Path store, String name, String parameters, String columns) {
    return new FunctionDraft(store, name).andTable(parameters, columns);
  }

  FunctionDraft andScalar(String parameters, String returns) {
    return overload(Definition.scalar(Type.parse(returns)), parameters);
  }

  FunctionDraft andTable(String parameters, String columns) {
    return overload(Definition.table(struct(columns)), parameters);
  }

  FunctionDraft doc(String doc) {
    definition.doc(doc);
    return this;
  }

  FunctionDraft secure() {
    function.setSecure(true);
    return this;
  }

  FunctionDraft strict() {
    version.onNullInput(OnNullInput.RETURN_NULL);
    return this;
  }

  /** Claims that the body is deterministic and never null, whether or not that is so. */
  FunctionDraft hinted() {
    version.deterministic(true);
    definition.returnNullable(false);
    return this;
  }

  FunctionDraft is(String sql) {
    return is(sql, sql);
  }

  FunctionDraft is(String trino, String spark) {
    return is(
        Map.of(
            "trino", Spelling.of(trino, EngineKind.TRINO),
            "spark", Spelling.of(spark, EngineKind.SPARK)));
  }

  FunctionDraft is(Map<String, String> bodiesByDialect) {
    new TreeMap<>(bodiesByDialect).forEach(version::addSql);
    function.addDefinition(definition.build(version.build()));
    SourceFile source =
        new SourceFile(name, Path.of("draft.yaml"), function.build(), List.of(), List.of());
    try {
      new Publisher(FunctionStore.open(store)).allowingRemoval().publish(List.of(source));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  private FunctionDraft overload(DefinitionBuilder next, String parameters) {
    struct(parameters).fields().forEach(field -> next.addParameter(field.name(), field.type()));
    definition = next;
    version = DefinitionVersion.builder();
    return this;
  }

  private static StructType struct(String fields) {
    return (StructType) Type.parse("struct<" + fields + ">");
  }
}
