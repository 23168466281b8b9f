package dev.icebergudf.trino.routine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.icebergudf.trino.catalog.TrinoOverload;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionDependencies;
import io.trino.spi.function.FunctionDependencyDeclaration;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.InvocationConvention;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.ScalarFunctionImplementation;
import io.trino.spi.function.SchemaFunctionName;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A function of the connector that is marked as deprecated, and whose implementation is a routine.
 * Trino warns of a connector's function with that mark, and a {@link LanguageFunction} cannot have
 * it. This can go once one can.
 *
 * @param routine where the routine is offered instead. Access control never sees this name, so it
 *     cannot be guessed, and is offered to one query only.
 */
public record DeprecatedRoutine(String catalog, String schema, String routine) {
  private static final String ID_PREFIX = "iceberg_udf_deprecated:";

  static DeprecatedRoutine of(TrinoOverload target) {
    return new DeprecatedRoutine(
        target.overload().catalog(),
        target.schemaName(),
        target.functionName() + "-" + UUID.randomUUID());
  }

  /** Reads a function's ID, which is all that a worker is told of it. */
  public static Optional<DeprecatedRoutine> from(FunctionId id) {
    if (!id.toString().startsWith(ID_PREFIX)) {
      return Optional.empty();
    }
    List<String> parts =
        Splitter.on(':')
            .splitToStream(id.toString().substring(ID_PREFIX.length()))
            .map(part -> new String(HexFormat.of().parseHex(part), UTF_8))
            .toList();
    return Optional.of(new DeprecatedRoutine(parts.get(0), parts.get(1), parts.get(2)));
  }

  /** Trino takes no capital letter and no {@code @} in an ID, which a name may have. */
  FunctionId id() {
    return new FunctionId(
        Stream.of(catalog, schema, routine)
            .map(part -> HexFormat.of().formatHex(part.getBytes(UTF_8)))
            .collect(joining(":", ID_PREFIX, "")));
  }

  SchemaFunctionName name() {
    return new SchemaFunctionName(schema, routine);
  }

  public FunctionDependencyDeclaration dependencies(BoundSignature signature) {
    return FunctionDependencyDeclaration.builder()
        .addFunction(new CatalogSchemaFunctionName(catalog, name()), signature.getArgumentTypes())
        .build();
  }

  public ScalarFunctionImplementation implementation(
      BoundSignature signature,
      FunctionDependencies dependencies,
      InvocationConvention convention) {
    return dependencies.getScalarFunctionImplementation(
        new CatalogSchemaFunctionName(catalog, name()), signature.getArgumentTypes(), convention);
  }
}
