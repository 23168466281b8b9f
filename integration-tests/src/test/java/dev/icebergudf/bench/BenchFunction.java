package dev.icebergudf.bench;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.nio.file.Path;
import java.util.List;

/**
 * One function, from which all three forms of a call are made, so that they cannot drift apart.
 *
 * @param returns a struct for a table function
 * @param body a format string, with {@code %1$s} for the first parameter and so on
 */
record BenchFunction(
    String namespace, String name, StructType parameters, Type returns, String body) {
  /** Takes types as a definition ID spells them, and parameters as a struct's fields. */
  static BenchFunction of(
      String namespace, String name, String parameters, String returns, String body) {
    return new BenchFunction(
        namespace,
        name,
        (StructType) Type.parse("struct<" + parameters + ">"),
        Type.parse(returns),
        body);
  }

  boolean existsIn(Form form, EngineKind engine) {
    return form != Form.NATIVE || !isTable() || engine == EngineKind.SPARK;
  }

  /** A call as an expression, or as a relation for a table function. */
  String call(Form form, EngineKind engine, String... arguments) {
    String list = "(" + String.join(", ", arguments) + ")";
    return switch (form) {
      case WRITTEN_OUT -> "(" + body.formatted((Object[]) arguments) + ")";
      case NATIVE -> nativeName(engine) + list;
      case OURS -> {
        String call = engine.function(List.of(namespace), name) + list;
        yield isTable() ? engine.relation(call) : call;
      }
    };
  }

  String createNative(EngineKind engine) {
    String type =
        returns instanceof StructType columns ? "TABLE " + declare(columns) : sqlType(returns);
    // Trino takes only a primary expression after RETURN.
    String returned = isTable() ? sql() : "(" + sql() + ")";
    return "CREATE FUNCTION %s%s RETURNS %s RETURN %s"
        .formatted(nativeName(engine), declare(parameters), type, returned);
  }

  SourceFile source() {
    DefinitionBuilder definition =
        returns instanceof StructType columns
            ? Definition.table(columns)
            : Definition.scalar(returns);
    parameters
        .fields()
        .forEach(parameter -> definition.addParameter(parameter.name(), parameter.type()));
    DefinitionVersion version =
        DefinitionVersion.builder()
            .addSql("trino", sql())
            .addSql("spark", sql())
            .deterministic(true)
            .build();
    FunctionMetadata metadata =
        FunctionMetadata.builder().addDefinition(definition.build(version)).build();
    return new SourceFile(
        new FunctionIdentifier(List.of(namespace), name),
        Path.of(name + ".yaml"),
        metadata,
        List.of(),
        List.of());
  }

  private boolean isTable() {
    return returns instanceof StructType;
  }

  private String sql() {
    return body.formatted(parameters.fields().stream().map(StructType.Field::name).toArray());
  }

  private String nativeName(EngineKind engine) {
    return switch (engine) {
      case TRINO -> "memory.default." + name;
      case SPARK -> name;
    };
  }

  private static String declare(StructType fields) {
    return fields.fields().stream()
        .map(field -> field.name() + " " + sqlType(field.type()))
        .collect(joining(", ", "(", ")"));
  }

  private static String sqlType(Type type) {
    return type == PrimitiveType.LONG ? "bigint" : type.toString();
  }
}
