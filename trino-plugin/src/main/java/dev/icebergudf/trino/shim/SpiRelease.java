package dev.icebergudf.trino.shim;

import static io.trino.spi.type.TypeTemplates.typeVariable;
import static io.trino.spi.type.VariantType.VARIANT;

import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.Signature;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.TypeNotFoundException;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.QualifiedName;
import java.util.Optional;

/** The members of Trino's SPI and parser whose names or signatures change between releases. */
public final class SpiRelease {
  /** The release of Trino that this plugin is built for. */
  public static final String NUMBER = "483";

  private SpiRelease() {}

  public static boolean isCoordinator(ConnectorContext context) {
    return context.getCurrentNode().isCoordinator();
  }

  /** A type with no parameters. Throws {@link TypeNotFoundException} if no plugin has it. */
  public static Type type(TypeManager types, String name) {
    return types.getType(new TypeDescriptor(name));
  }

  public static Optional<Type> variant() {
    return Optional.of(VARIANT);
  }

  public static void addParameter(Signature.Builder signature, String name, Type type) {
    signature.argumentType(type, name);
  }

  /** Adds a parameter that takes any type, by way of a new type variable. */
  public static void addGenericParameter(
      Signature.Builder signature, String name, String variable) {
    signature.typeVariable(variable).argumentType(typeVariable(variable), name);
  }

  public static FunctionMetadata.Builder describe(
      FunctionMetadata.Builder function, Optional<String> doc) {
    return function.description(doc.orElse(""));
  }

  /** The same call of a function with another name. */
  public static FunctionCall rename(FunctionCall call, QualifiedName name) {
    return new FunctionCall(
        call.getLocation().orElseThrow(),
        name,
        call.getWindow(),
        call.getFilter(),
        call.getOrderBy(),
        call.isDistinct(),
        call.getNullTreatment(),
        call.getProcessingMode(),
        call.getArguments());
  }
}
