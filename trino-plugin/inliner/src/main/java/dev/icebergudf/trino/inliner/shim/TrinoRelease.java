package dev.icebergudf.trino.inliner.shim;

import static io.trino.metadata.GlobalFunctionCatalog.isBuiltinFunctionName;

import io.trino.metadata.QualifiedObjectName;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.type.Type;
import io.trino.sql.planner.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * The members of Trino whose names or signatures change from release to release. Most are
 * inherited, from one class for each release that changed something. Each such class has two
 * sources, in {@code src/since-N} and {@code src/before-N}, and the build takes the one that fits.
 */
public final class TrinoRelease extends ChangedIn483 {
  private TrinoRelease() {}

  public static CatalogSchemaName schemaOf(CatalogSchemaFunctionName name) {
    QualifiedObjectName parts = objectName(name);
    return new CatalogSchemaName(parts.catalogName(), parts.schemaName());
  }

  /** The name of a built-in function or operator, or empty for any other function. */
  public static Optional<String> builtInName(ResolvedFunction function) {
    CatalogSchemaFunctionName name = function.signature().getName();
    return isBuiltinFunctionName(name)
        ? Optional.of(objectName(name).objectName())
        : Optional.empty();
  }

  /** The same function under another ID, and with its determinism put right. */
  public static ResolvedFunction copy(
      ResolvedFunction function, FunctionId id, boolean deterministic) {
    return copy(function, function.signature(), id, deterministic);
  }

  /** The same function under another ID, for arguments of other types. */
  public static ResolvedFunction copy(
      ResolvedFunction function, FunctionId id, List<Type> arguments) {
    BoundSignature signature = function.signature();
    return copy(
        function,
        new BoundSignature(signature.getName(), signature.getReturnType(), arguments),
        id,
        function.deterministic());
  }

  /** How Trino's routine compiler names the variable at a position. */
  public static Symbol routineVariable(int position, Type type) {
    return new Symbol(type, "$sqlvar_" + position);
  }
}
