package dev.icebergudf.trino.inliner.bridge;

import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.Inliner;
import dev.icebergudf.trino.inliner.contract.Mirror;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.CatalogFunctionMetadata;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionMetadata;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the overloads of a function catalog. Nothing here outlives a query. */
public final class CalleeLookup {
  private static final Mirror<Callee> MIRROR = new Mirror<>(Callee.class);

  private CalleeLookup() {}

  /** Throws unless the connector's copy of {@link Callee} is the same as the inliner's. */
  public static void checkContract(Class<?> callee) {
    MIRROR.check(callee);
  }

  /** The overload behind an ID, or null if the ID is another connector's. */
  public static @Nullable Callee of(FunctionId id) {
    return MIRROR.reflect(id);
  }

  /** Whether an ID is one that the connector gave, or a copy of one. */
  public static boolean isOurs(FunctionId id) {
    return id.toString().startsWith(Inliner.CONNECTOR_NAME + ":");
  }

  /** Whether a name is in a catalog of functions. That catalog's server is not asked. */
  public static boolean isInFunctionCatalog(Caller caller, CatalogSchemaFunctionName name) {
    return TrinoRelease.connectorOf(caller.metadata(), caller.session(), name.catalogName())
        .filter(Inliner.CONNECTOR_NAME::equals)
        .isPresent();
  }

  /** Any overload of a function, through which the right one is picked. */
  public static Optional<Callee> find(Caller caller, CatalogSchemaFunctionName name) {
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
  public static ResolvedFunction resolved(
      Caller caller, CatalogSchemaFunctionName name, FunctionMetadata overload) {
    Callee callee = Objects.requireNonNull(of(overload.getFunctionId()));
    return TrinoRelease.resolvedFunction(
        new BoundSignature(name, callee.returnType(), callee.parameterTypes()),
        caller.metadata().getCatalogHandle(caller.session(), name.catalogName()).orElseThrow(),
        new FunctionId(overload.getFunctionId().toString()),
        overload.getKind(),
        overload.isDeterministic(),
        overload.getFunctionNullability());
  }
}
