package dev.icebergudf.spark;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataBuilder;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;

/** A function with one overload. Giving it a body puts it on the server. */
final class FunctionDraft {
  private final FunctionServer server;
  private final FunctionIdentifier name;
  private final DefinitionBuilder definition;
  private final DefinitionVersion.Builder version = DefinitionVersion.builder();
  private final FunctionMetadataBuilder function = FunctionMetadata.builder();

  /** Such as {@code lib.pad(s:string, n:int) string} or {@code lib.all() table<id:int>}. */
  FunctionDraft(FunctionServer server, String signature) {
    int open = signature.indexOf('(');
    int close = signature.indexOf(") ");
    String returns = signature.substring(close + 2);
    this.server = server;
    this.name = FunctionIdentifier.parse(signature.substring(0, open));
    this.definition =
        returns.startsWith("table<")
            ? Definition.table((StructType) Type.parse(returns.replace("table<", "struct<")))
            : Definition.scalar(Type.parse(returns));
    StructType parameters =
        (StructType) Type.parse("struct<" + signature.substring(open + 1, close) + ">");
    parameters.fields().forEach(field -> definition.addParameter(field.name(), field.type()));
  }

  FunctionDraft strict() {
    version.onNullInput(OnNullInput.RETURN_NULL);
    return this;
  }

  FunctionDraft secure() {
    function.setSecure(true);
    return this;
  }

  FunctionDraft doc(String doc) {
    definition.doc(doc);
    return this;
  }

  void is(String sql) {
    is("spark", sql);
  }

  void is(String dialect, String sql) {
    function.addDefinition(definition.build(version.addSql(dialect, sql).build()));
    server.put(name, FunctionMetadataParser.toJson(function.build()));
  }
}
