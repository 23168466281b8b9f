package dev.icebergudf.trino.inliner.shim;

import static io.trino.metadata.GlobalFunctionCatalog.isBuiltinFunctionName;
import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;

import io.trino.Session;
import io.trino.connector.CatalogHandle;
import io.trino.metadata.Metadata;
import io.trino.metadata.QualifiedObjectName;
import io.trino.metadata.ResolvedFunction;
import io.trino.security.AccessControl;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionKind;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.FunctionNullability;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Field;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.analyzer.TypeDescriptorProvider;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrExpressions;
import io.trino.sql.planner.BuiltinFunctionCallBuilder;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.LambdaArgumentDeclaration;
import io.trino.sql.tree.NodeRef;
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

  public static CatalogSchemaName schemaOf(CatalogSchemaFunctionName name) {
    return new CatalogSchemaName(name.catalogName(), name.schemaName());
  }

  public static QualifiedObjectName objectName(CatalogSchemaFunctionName name) {
    return new QualifiedObjectName(name.catalogName(), name.schemaName(), name.functionName());
  }

  /** The name of a built-in function or operator, or empty for any other function. */
  public static Optional<String> builtInName(ResolvedFunction function) {
    return isBuiltinFunctionName(function.name())
        ? Optional.of(function.name().functionName())
        : Optional.empty();
  }

  /** A function that may fail, and that depends on no other. */
  private static ResolvedFunction resolvedFunction(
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

  /** As {@link #copy(ResolvedFunction, FunctionId, boolean)}, for arguments of other types. */
  public static ResolvedFunction copy(
      ResolvedFunction function, FunctionId id, List<Type> arguments) {
    BoundSignature signature = function.signature();
    return resolvedFunction(
        new BoundSignature(signature.getName(), signature.getReturnType(), arguments),
        function.catalogHandle(),
        id,
        function.functionKind(),
        function.deterministic(),
        function.functionNullability());
  }

  /** An overload that was picked outside Trino's own resolution. */
  public static ResolvedFunction resolvedFunction(
      Metadata metadata,
      Session session,
      String catalog,
      BoundSignature signature,
      FunctionId id,
      FunctionKind kind,
      FunctionNullability nullability) {
    return resolvedFunction(
        signature,
        metadata.getCatalogHandle(session, catalog).orElseThrow(),
        id,
        kind,
        true,
        nullability);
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
      Optional<TranslationMap> outer,
      Scope scope,
      Map<NodeRef<LambdaArgumentDeclaration>, Symbol> lambdas,
      List<Symbol> fields,
      SymbolAllocator symbols) {
    return new TranslationMap(outer, scope, analysis, lambdas, fields, session, context, symbols);
  }

  /** Whether Trino finds a function of its own, or of another connector, for some types. */
  public static boolean binds(
      PlannerContext context,
      Session session,
      AccessControl accessControl,
      QualifiedName name,
      List<Type> types) {
    try {
      context
          .getFunctionResolver()
          .resolveFunction(session, name, TypeDescriptorProvider.fromTypes(types), accessControl);
      return true;
    } catch (TrinoException e) {
      return !e.getErrorCode().equals(FUNCTION_NOT_FOUND.toErrorCode());
    }
  }

  /** Whether a function has parameters of all these names. */
  public static boolean hasParameters(FunctionMetadata function, Set<String> names) {
    return function.getSignature().getArguments().stream()
        .flatMap(argument -> argument.name().stream())
        .toList()
        .containsAll(names);
  }

  /** The values of a call's arguments, in the order in which they are written. */
  public static List<io.trino.sql.tree.Expression> arguments(FunctionCall call) {
    return call.argumentValues();
  }

  /** The name of each argument that has one. */
  public static List<Optional<String>> argumentNames(FunctionCall call) {
    return call.getArguments().stream()
        .map(argument -> argument.getName().map(Identifier::getValue))
        .toList();
  }

  public static List<io.trino.sql.tree.Expression> fields(io.trino.sql.tree.Row row) {
    return row.getFields().stream().map(io.trino.sql.tree.Row.Field::getExpression).toList();
  }

  /** A call of a built-in function. */
  public static Expression call(PlannerContext context, String name, Expression... arguments) {
    List<Expression> values = List.of(arguments);
    return BuiltinFunctionCallBuilder.resolve(context.getMetadata())
        .setName(name)
        .setArguments(values.stream().map(Expression::type).toList(), values)
        .build();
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
