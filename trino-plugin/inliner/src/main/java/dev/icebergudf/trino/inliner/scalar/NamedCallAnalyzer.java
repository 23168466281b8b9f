package dev.icebergudf.trino.inliner.scalar;

import static io.trino.spi.function.FunctionKind.SCALAR;
import static io.trino.spi.security.AccessDeniedException.denyExecuteFunction;

import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.bridge.Caller;
import dev.icebergudf.trino.inliner.internals.ExpressionAnalyzerAccess;
import io.trino.metadata.CatalogFunctionMetadata;
import io.trino.metadata.FunctionResolver;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.LambdaExpression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Analyzes a scalar call that names its arguments. Trino orders such arguments by the first
 * overload that has their names, and then picks by type among all overloads. That can run an
 * overload with other names, or with its arguments swapped. It also matches names in exact case.
 */
public final class NamedCallAnalyzer {
  private NamedCallAnalyzer() {}

  /** The call's type, or null if the call is for Trino to analyze. */
  public static @Nullable Type analyze(
      ExpressionAnalyzer analyzer,
      AstVisitor<Type, Object> visitor,
      FunctionCall call,
      Object context) {
    if (!isPlain(call) || isMethodCall(call, context)) {
      return null;
    }
    ExpressionAnalyzerAccess access = new ExpressionAnalyzerAccess(analyzer);
    Caller caller = Caller.of(access);
    CatalogSchemaFunctionName name = findOnPath(caller, call);
    List<FunctionMetadata> overloads = name == null ? List.of() : scalarOverloads(caller, name);
    if (name == null || overloads.isEmpty()) {
      return null;
    }
    if (!caller.canExecute(name)) {
      denyExecuteFunction(call.getName().toString());
    }

    List<Expression> arguments = call.argumentValues();
    List<Type> types = arguments.stream().map(each -> visitor.process(each, context)).toList();
    NamedOverloads.Fit fit = new NamedOverloads(caller, call, types).pick(overloads);
    ResolvedFunction function =
        ScalarAnalyzer.resolve(
            caller, fit.callee(), CalleeLookup.resolved(caller, name, fit.overload()));

    List<Integer> positions = fit.positions();
    for (int i = 0; i < positions.size(); i++) {
      Type parameter = function.signature().getArgumentType(i);
      if (!types.get(positions.get(i)).equals(parameter)) {
        access.addCoercion(arguments.get(positions.get(i)), parameter);
      }
    }
    access.setResolvedCall(call, function, positions);
    return analyzer.setExpressionType(call, function.signature().getReturnType());
  }

  private static List<FunctionMetadata> scalarOverloads(
      Caller caller, CatalogSchemaFunctionName name) {
    return caller.metadata().getFunctions(caller.session(), name).stream()
        .map(CatalogFunctionMetadata::functionMetadata)
        .filter(each -> each.getKind() == SCALAR && CalleeLookup.of(each.getFunctionId()) != null)
        .toList();
  }

  /** The first name on the path that has a function, as Trino would find it. */
  private static @Nullable CatalogSchemaFunctionName findOnPath(Caller caller, FunctionCall call) {
    return FunctionResolver.toPath(caller.session(), call.getName(), caller.accessControl())
        .stream()
        .filter(name -> !caller.metadata().getFunctions(caller.session(), name).isEmpty())
        .findFirst()
        .orElse(null);
  }

  /** Trino has its own errors for each of the other forms. */
  private static boolean isPlain(FunctionCall call) {
    return !call.isDistinct()
        && call.getWindow().isEmpty()
        && call.getFilter().isEmpty()
        && call.getOrderBy().isEmpty()
        && call.getProcessingMode().isEmpty()
        && call.argumentValues().stream().noneMatch(LambdaExpression.class::isInstance);
  }

  private static boolean isMethodCall(FunctionCall call, Object context) {
    List<Identifier> parts = call.getName().getOriginalParts();
    return parts.size() == 2
        && ExpressionAnalyzerAccess.scope(context).tryResolveField(parts.getFirst()).isPresent();
  }
}
