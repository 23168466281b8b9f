package dev.icebergudf.it.trino;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataBuilder;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;

/** A function's metadata, with parameters and columns written as {@code name:type,name:type}. */
final class FunctionDraft {
  private record Overload(DefinitionBuilder definition, String sql) {}

  private final FunctionMetadataBuilder function = FunctionMetadata.builder();
  private final List<Overload> overloads = new ArrayList<>();
  private String dialect = "trino";
  private OnNullInput onNullInput = OnNullInput.CALL;

  static FunctionDraft scalar(String parameters, String returns, String sql) {
    return new FunctionDraft().orScalar(parameters, returns, sql);
  }

  static FunctionDraft table(String parameters, String columns, String sql) {
    return new FunctionDraft().add(Definition.table(struct(columns)), parameters, sql);
  }

  FunctionDraft orScalar(String parameters, String returns, String sql) {
    return add(Definition.scalar(Type.parse(returns)), parameters, sql);
  }

  FunctionDraft secure() {
    function.setSecure(true);
    return this;
  }

  FunctionDraft strict() {
    onNullInput = OnNullInput.RETURN_NULL;
    return this;
  }

  FunctionDraft doc(String doc) {
    function.setDoc(doc);
    return this;
  }

  FunctionDraft inDialect(String dialect) {
    this.dialect = dialect;
    return this;
  }

  FunctionMetadata build() {
    for (Overload overload : overloads) {
      DefinitionVersion version =
          DefinitionVersion.builder()
              .addSql(dialect, overload.sql())
              .onNullInput(onNullInput)
              .build();
      function.addDefinition(overload.definition().build(version));
    }
    return function.build();
  }

  private FunctionDraft add(DefinitionBuilder definition, String parameters, String sql) {
    struct(parameters).fields().forEach(each -> definition.addParameter(each.name(), each.type()));
    overloads.add(new Overload(definition, sql));
    return this;
  }

  private static StructType struct(String fields) {
    return (StructType) Type.parse("struct<" + fields + ">");
  }
}
