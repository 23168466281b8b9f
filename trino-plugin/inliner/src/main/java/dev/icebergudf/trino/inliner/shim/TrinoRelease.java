package dev.icebergudf.trino.inliner.shim;

import static io.trino.metadata.GlobalFunctionCatalog.isBuiltinFunctionName;

import io.trino.Session;
import io.trino.connector.CatalogHandle;
import io.trino.metadata.Metadata;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionKind;
import io.trino.spi.function.FunctionNullability;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Field;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrExpressions;
import io.trino.sql.planner.LogicalPlanner;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.QualifiedName;
import io.trino.type.TypeCoercion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The public members of Trino whose names or signatures change from release to release. */
public final class TrinoRelease {
  private TrinoRelease() {}

  /** The name of a catalog's connector, if there is such a catalog. */
  public static Optional<String> connectorOf(Metadata metadata, Session session, String catalog) {
    // Trino has the info only of a catalog whose handle the transaction has asked for.
    return metadata
        .getCatalogHandle(session, catalog)
        .flatMap(handle -> metadata.getCatalogInfo(session, catalog))
        .map(info -> info.connectorName().toString());
  }

  /** The name of a built-in function or operator, or empty for any other function. */
  public static Optional<String> builtInName(ResolvedFunction function) {
    return isBuiltinFunctionName(function.name())
        ? Optional.of(function.name().functionName())
        : Optional.empty();
  }

  /** A function that may fail, and that depends on no other. */
  public static ResolvedFunction resolvedFunction(
      BoundSignature signature,
      CatalogHandle catalog,
      FunctionId id,
      FunctionKind kind,
      boolean deterministic,
      FunctionNullability nullability) {
    return new ResolvedFunction(
        signature, catalog, id, kind, deterministic, false, nullability, Map.of(), Set.of());
  }

  /** The same function under another ID, and with its determinism put right. */
  public static ResolvedFunction copy(
      ResolvedFunction function, FunctionId id, boolean deterministic) {
    return resolvedFunction(
        function.signature(),
        function.catalogHandle(),
        id,
        function.functionKind(),
        deterministic,
        function.functionNullability());
  }

  /** A column that can be named alone, or after its relation. */
  public static Field qualifiedField(QualifiedName relation, String name, Type type) {
    return Field.newQualified(
        relation,
        Optional.of(name),
        type,
        false,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        false);
  }

  /** What turns the expressions of a scope into IR, with these symbols for the scope's fields. */
  public static TranslationMap translations(
      PlannerContext context,
      Session session,
      Analysis analysis,
      Scope scope,
      List<Symbol> fields,
      SymbolAllocator symbols) {
    return new TranslationMap(
        Optional.empty(),
        scope,
        analysis,
        LogicalPlanner.buildLambdaDeclarationToSymbolMap(analysis, symbols),
        fields,
        session,
        context,
        symbols);
  }

  public static boolean canCoerce(PlannerContext context, Type from, Type to) {
    return new TypeCoercion(
            context.getTypeManager()::getType, context.isLegacyVarcharToCharCoercion())
        .canCoerce(from, to);
  }

  public static Expression cast(PlannerContext context, Expression value, Type type) {
    return IrExpressions.cast(context.getTypeManager(), value, type);
  }

  /** The expression with its constants folded, or the same one if there is nothing to do. */
  public static Expression optimize(
      PlannerContext context, Session session, SymbolAllocator symbols, Expression expression) {
    return context
        .getExpressionOptimizer()
        .process(expression, session, symbols, Map.of())
        .orElse(expression);
  }

  /** The value of an expression that reads no column. */
  public static @Nullable Object evaluate(
      PlannerContext context, Session session, Expression expression) {
    return context.getExpressionEvaluator().evaluate(expression, session, Map.of());
  }
}
