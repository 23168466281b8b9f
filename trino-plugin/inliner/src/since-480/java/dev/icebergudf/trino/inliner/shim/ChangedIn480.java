package dev.icebergudf.trino.inliner.shim;

import io.trino.Session;
import io.trino.metadata.Metadata;
import io.trino.metadata.QualifiedObjectName;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionKind;
import io.trino.spi.function.FunctionNullability;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.optimizer.IrExpressionEvaluator;
import io.trino.sql.ir.optimizer.IrExpressionOptimizer;
import java.util.Map;
import java.util.Set;

/** What changed in Trino 480. */
public abstract class ChangedIn480 extends ChangedIn479 {
  public static QualifiedObjectName objectName(CatalogSchemaFunctionName name) {
    return new QualifiedObjectName(name.catalogName(), name.schemaName(), name.functionName());
  }

  /** A function that may fail, in the catalog of its name. */
  public static ResolvedFunction resolvedFunction(
      Metadata metadata,
      Session session,
      BoundSignature signature,
      FunctionId id,
      FunctionKind kind,
      FunctionNullability nullability) {
    return new ResolvedFunction(
        signature,
        metadata
            .getCatalogHandle(session, objectName(signature.getName()).catalogName())
            .orElseThrow(),
        id,
        kind,
        true,
        false,
        nullability,
        Map.of(),
        Set.of());
  }

  /** A catalog's function that has the signature of another, on which it depends. */
  public static ResolvedFunction wrapper(
      Metadata metadata, Session session, String catalog, FunctionId id, ResolvedFunction wrapped) {
    return new ResolvedFunction(
        wrapped.signature(),
        metadata.getCatalogHandle(session, catalog).orElseThrow(),
        id,
        wrapped.functionKind(),
        wrapped.deterministic(),
        false,
        wrapped.functionNullability(),
        Map.of(),
        Set.of(wrapped));
  }

  static ResolvedFunction copy(
      ResolvedFunction function, BoundSignature signature, FunctionId id, boolean deterministic) {
    return new ResolvedFunction(
        signature,
        function.catalogHandle(),
        id,
        function.functionKind(),
        deterministic,
        false,
        function.functionNullability(),
        Map.of(),
        Set.of());
  }

  static IrExpressionOptimizer optimizer(PlannerContext context) {
    return context.getExpressionOptimizer();
  }

  public static IrExpressionEvaluator evaluator(PlannerContext context) {
    return context.getExpressionEvaluator();
  }
}
