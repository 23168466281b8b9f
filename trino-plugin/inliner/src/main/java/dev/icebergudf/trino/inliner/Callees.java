package dev.icebergudf.trino.inliner;

import com.google.common.reflect.Reflection;
import io.trino.metadata.CatalogFunctionMetadata;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionMetadata;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The bridge to the connector. The connector gives each overload a {@link FunctionId} of its own
 * subclass, which Trino carries unchanged through resolution. So there is no registry of catalogs,
 * and nothing here outlives a query.
 */
final class Callees {
  private static final String CONNECTOR_NAME = "iceberg_udf";
  private static final String ID_CLASS = "dev.icebergudf.trino.InlinedOverload";

  private static final ClassValue<Map<Method, Method>> COUNTERPARTS =
      new ClassValue<>() {
        @Override
        protected Map<Method, Method> computeValue(Class<?> type) {
          Map<Method, Method> counterparts = new HashMap<>();
          for (Method method : Callee.class.getMethods()) {
            counterparts.put(
                method, Internals.method(type, method.getName(), method.getParameterTypes()));
          }
          return counterparts;
        }
      };

  private Callees() {}

  /** The overload behind an ID, or null if the ID is another connector's. */
  static @Nullable Callee of(FunctionId id) {
    if (!id.getClass().getName().equals(ID_CLASS)) {
      return null;
    }
    Map<Method, Method> counterparts = COUNTERPARTS.get(id.getClass());
    return Reflection.newProxy(
        Callee.class,
        (proxy, method, arguments) ->
            Internals.invoke(counterparts.getOrDefault(method, method), id, arguments));
  }

  /** Whether an ID is one that the connector gave, or a copy of one. */
  static boolean isOurs(FunctionId id) {
    return id.toString().startsWith(CONNECTOR_NAME + ":");
  }

  /** Whether a name is in a catalog of functions. That catalog's server is not asked. */
  static boolean isInFunctionCatalog(Caller caller, CatalogSchemaFunctionName name) {
    // Trino has the info only of a catalog whose handle the transaction has asked for.
    return caller
        .metadata()
        .getCatalogHandle(caller.session(), name.catalogName())
        .flatMap(handle -> caller.metadata().getCatalogInfo(caller.session(), name.catalogName()))
        .filter(catalog -> catalog.connectorName().toString().equals(CONNECTOR_NAME))
        .isPresent();
  }

  /** Any overload of a function, through which the right one is picked. */
  static Optional<Callee> find(Caller caller, CatalogSchemaFunctionName name) {
    return caller.metadata().getFunctions(caller.session(), name).stream()
        .map(CatalogFunctionMetadata::functionMetadata)
        .map(function -> of(function.getFunctionId()))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /**
   * What Trino's own resolution would give for an overload that was picked here. Its ID is plain,
   * since Trino's history of queries keeps their analyses, and must not keep the connector's state.
   */
  static ResolvedFunction resolved(
      Caller caller, CatalogSchemaFunctionName name, FunctionMetadata overload) {
    Callee callee = Objects.requireNonNull(of(overload.getFunctionId()));
    return new ResolvedFunction(
        new BoundSignature(name, callee.returnType(), callee.parameterTypes()),
        caller.metadata().getCatalogHandle(caller.session(), name.catalogName()).orElseThrow(),
        new FunctionId(overload.getFunctionId().toString()),
        overload.getKind(),
        overload.isDeterministic(),
        false,
        overload.getFunctionNullability(),
        Map.of(),
        Set.of());
  }
}
