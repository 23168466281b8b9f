package dev.icebergudf.bench;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import dev.icebergudf.testing.FunctionDraft;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.nio.file.Path;
import java.util.List;

/**
 * One function, from which all three forms of a call are made, so that they cannot drift apart.
 *
 * @param body a format string, with {@code %1$s} for the first parameter and so on
 */
record BenchFunction(FunctionIdentifier name, FunctionMetadata metadata, String body) {
  /** Takes the parts of a {@link FunctionDraft}'s signature. */
  static BenchFunction of(String name, String parameters, String returns, String body) {
    List<StructType.Field> fields =
        ((StructType) Type.parse("struct<" + parameters + ">")).fields();
    FunctionDraft draft =
        FunctionDraft.of("%s(%s) %s".formatted(name, parameters, returns))
            .deterministic()
            .is(body.formatted(fields.stream().map(StructType.Field::name).toArray()));
    return new BenchFunction(draft.name(), draft.metadata(), body);
  }

  /** Trino's own functions cannot hold a query. */
  boolean existsIn(Form form, Dialect engine) {
    return form != Form.NATIVE || !body.contains("SELECT") || engine == Dialect.SPARK;
  }

  /**
   * A call as an expression, or as a relation for a table function. An argument with an operator
   * needs its own brackets.
   */
  String call(Form form, Dialect engine, String... arguments) {
    String list = "(" + String.join(", ", arguments) + ")";
    return switch (form) {
      case WRITTEN_OUT -> "(" + body.formatted((Object[]) arguments) + ")";
      case NATIVE -> nativeName(engine) + list;
      case OURS -> {
        String call = Sandbox.function(engine, name.namespace(), name.name()) + list;
        yield definition().functionType() == FunctionType.UDTF ? "TABLE(" + call + ")" : call;
      }
    };
  }

  String createNative(Dialect engine) {
    SqlTypes types = engine.types();
    String parameters =
        declare(
            definition().parameters().stream()
                .map(each -> new StructType.Field(each.name(), each.type()))
                .toList(),
            types);
    String sql = definition().currentVersion().sqlFor(engine.toString()).orElseThrow().sql();
    Type returns = definition().returnType();
    // Trino takes only a primary expression after RETURN.
    return "CREATE OR REPLACE FUNCTION "
        + nativeName(engine)
        + parameters
        + (returns instanceof StructType columns
            ? " RETURNS TABLE %s RETURN %s".formatted(declare(columns.fields(), types), sql)
            : " RETURNS %s RETURN (%s)".formatted(types.toEngine(returns).orElseThrow(), sql));
  }

  SourceFile source() {
    return new SourceFile(name, Path.of(name.name() + ".yaml"), metadata, List.of(), List.of());
  }

  private Definition definition() {
    return metadata.definitions().getFirst();
  }

  private String nativeName(Dialect engine) {
    return switch (engine) {
      case TRINO -> "memory.default." + name.name();
      case SPARK -> name.name();
    };
  }

  private static String declare(List<StructType.Field> fields, SqlTypes types) {
    return fields.stream()
        .map(field -> field.name() + " " + types.toEngine(field.type()).orElseThrow())
        .collect(joining(", ", "(", ")"));
  }
}
