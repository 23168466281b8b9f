package dev.icebergudf.trino.shim;

import static dev.icebergudf.trino.shim.SpiMembers.call;
import static dev.icebergudf.trino.shim.SpiMembers.findClass;
import static dev.icebergudf.trino.shim.SpiMembers.findMethod;
import static dev.icebergudf.trino.shim.SpiMembers.method;

import io.trino.spi.Node;
import io.trino.spi.NodeManager;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.spi.function.Signature;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;

/**
 * The members of Trino's SPI and parser whose names or signatures change between releases. Those of
 * the SPI are found as the plugin starts, so that one build runs on many releases. The plugin
 * brings its own parser, so those are inherited from a class with two sources, in {@code
 * src/since-N} and {@code src/before-N}.
 */
public final class SpiRelease extends ChangedIn482 {
  /** Trino 480 made the name a record. */
  private static final Method SCHEMA_NAME =
      findMethod(SchemaFunctionName.class, "schemaName")
          .orElseGet(() -> method(SchemaFunctionName.class, "getSchemaName"));

  private static final Method FUNCTION_NAME =
      findMethod(SchemaFunctionName.class, "functionName")
          .orElseGet(() -> method(SchemaFunctionName.class, "getFunctionName"));

  /**
   * Trino 482 split {@code TypeSignature} into descriptors of types and templates with variables.
   */
  private static final Class<?> DESCRIPTOR =
      findClass("type.TypeDescriptor").orElseGet(() -> SpiMembers.type("type.TypeSignature"));

  private static final Constructor<?> NEW_DESCRIPTOR =
      SpiMembers.constructor(DESCRIPTOR, String.class, List.class);
  private static final Method GET_TYPE = method(TypeManager.class, "getType", DESCRIPTOR);
  private static final Optional<Method> NEW_VARIABLE =
      findClass("type.TypeTemplates").map(type -> method(type, "typeVariable", String.class));

  /** From Trino 482, a scalar's parameters have names. */
  private static final Optional<Method> ADD_NAMED =
      findMethod(Signature.Builder.class, "argumentType", Type.class, String.class);

  private static final Method ADD_VARIABLE =
      findClass("type.TypeTemplate")
          .map(template -> method(Signature.Builder.class, "argumentType", template, String.class))
          .orElseGet(() -> method(Signature.Builder.class, "argumentType", DESCRIPTOR));

  private SpiRelease() {}

  /** Before Trino 478, only the manager of nodes knows the current one. */
  public static boolean isCoordinator(ConnectorContext context) {
    Object node =
        findMethod(ConnectorContext.class, "getCurrentNode")
            .map(current -> call(current, context))
            .orElseGet(
                () ->
                    call(
                        method(NodeManager.class, "getCurrentNode"),
                        call(method(ConnectorContext.class, "getNodeManager"), context)));
    return ((Node) node).isCoordinator();
  }

  public static String schemaName(SchemaFunctionName name) {
    return (String) call(SCHEMA_NAME, name);
  }

  public static String functionName(SchemaFunctionName name) {
    return (String) call(FUNCTION_NAME, name);
  }

  /** A type with no parameters. Throws a {@code TypeNotFoundException} if Trino lacks it. */
  public static Type type(TypeManager types, String name) {
    return (Type) call(GET_TYPE, types, descriptor(name));
  }

  /** Whether a caller can name a scalar's arguments. */
  public static boolean namesParameters() {
    return ADD_NAMED.isPresent();
  }

  public static void addParameter(Signature.Builder signature, String name, Type type) {
    ADD_NAMED.ifPresentOrElse(
        add -> call(add, signature, type, name), () -> signature.argumentType(type));
  }

  /** Adds a parameter that takes any type, by way of a new type variable. */
  public static void addGenericParameter(
      Signature.Builder signature, String name, String variable) {
    signature.typeVariable(variable);
    NEW_VARIABLE.ifPresentOrElse(
        template -> call(ADD_VARIABLE, signature, call(template, null, variable), name),
        () -> call(ADD_VARIABLE, signature, descriptor(variable)));
  }

  /** Before Trino 482, an empty description is refused. */
  public static FunctionMetadata.Builder describe(FunctionMetadata.Builder function, String doc) {
    return doc.isEmpty() ? function.noDescription() : function.description(doc);
  }

  private static Object descriptor(String name) {
    return SpiMembers.create(NEW_DESCRIPTOR, name, List.of());
  }
}
