package dev.icebergudf.resolve;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataBuilder;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes functions in the namespace {@code udf.ns}, as Trino would see them. */
final class TestingOverloads {
  private TestingOverloads() {}

  /** One scalar overload for each list of parameters, such as {@code a:int,b:string}. */
  static FunctionMetadataBuilder taking(String... parameterLists) {
    FunctionMetadataBuilder function = FunctionMetadata.builder();
    for (String parameters : parameterLists) {
      DefinitionBuilder definition = Definition.scalar(PrimitiveType.INT);
      fields(parameters).forEach(field -> definition.addParameter(field.name(), field.type()));
      function.addDefinition(
          definition.build(
              DefinitionVersion.builder().addSql("ANSI", "41").addSql("trino", "42").build()));
    }
    return function;
  }

  static List<StructType.Field> fields(String list) {
    return ((StructType) Type.parse("struct<" + list + ">")).fields();
  }

  static List<Overload> overloads(
      String name, FunctionMetadataBuilder function, Map<String, String> settings) {
    return Overload.allOf(
        "udf",
        new LoadedFunction(
            new FunctionIdentifier(List.of("ns"), name), function.build(), Optional.empty()),
        ResolutionSettings.from(settings, "trino"));
  }
}
