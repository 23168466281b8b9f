package dev.icebergudf.trino.inliner.weave;

import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.DetachedExpression;
import dev.icebergudf.trino.inliner.body.ParameterValues;
import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.bridge.Caller;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.internals.ExpressionAnalyzerAccess;
import dev.icebergudf.trino.inliner.internals.RoutineManagerAccess;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.scalar.NamedCallAnalyzer;
import dev.icebergudf.trino.inliner.scalar.ScalarAnalyzer;
import dev.icebergudf.trino.inliner.statement.MaterializedViews;
import dev.icebergudf.trino.inliner.table.TableBody;
import dev.icebergudf.trino.inliner.table.TableFunctionAnalyzer;
import io.trino.Session;
import io.trino.metadata.LanguageFunctionManager;
import io.trino.metadata.ResolvedFunction;
import io.trino.security.AccessControl;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Constant;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.iterative.rule.LambdaCaptureDesugaringRewriter;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the advised engine calls; public only for that reason. Each hook first finds, at little
 * cost, whether a catalog function is involved. If not, it returns null or what it was given, and
 * the engine goes on as it would have.
 */
public final class Hooks {
  private Hooks() {}

  /** In a body, {@code ns.f()} is in the function's catalog, and not the catalog of its tables. */
  public static @Nullable List<CatalogSchemaFunctionName> functionPath(
      Session session, QualifiedName name) {
    BodyFrame frame = BodyFrame.of(session);
    return frame == null ? null : frame.functionPath(name);
  }

  /** Analyzes the body of the overload that Trino has picked. */
  public static ResolvedFunction resolveScalar(
      LanguageFunctionManager routines,
      Session session,
      AccessControl accessControl,
      ResolvedFunction function) {
    Callee callee = CalleeLookup.of(function.functionId());
    if (callee == null) {
      return function;
    }
    Caller caller =
        new Caller(new RoutineManagerAccess(routines).plannerContext(), session, accessControl);
    return ScalarAnalyzer.resolve(caller, callee, function);
  }

  /** Picks the overload for a call that names its arguments. */
  public static @Nullable Type analyzeNamedCall(
      ExpressionAnalyzer analyzer,
      AstVisitor<Type, Object> visitor,
      FunctionCall call,
      Object context) {
    return call.hasNamedArguments()
        ? NamedCallAnalyzer.analyze(analyzer, visitor, call, context)
        : null;
  }

  /** Replaces a scalar call with its body. */
  public static io.trino.sql.ir.Expression translateScalar(
      Analysis analysis,
      PlannerContext plannerContext,
      Session session,
      Scope scope,
      SymbolAllocator symbols,
      io.trino.sql.ir.Expression translated) {
    if (translated instanceof Call call
        && call.function().functionId() instanceof InlinedBody
        && !(analysis instanceof DetachedExpression.OwnAnalysis)) {
      io.trino.sql.ir.Expression body =
          new ScalarExpander(plannerContext, session, symbols).expand(call);
      // A constant, such as an argument of CALL, is interpreted with no planner to close its
      // lambdas.
      boolean isConstant = analysis.getStatement() == null && scope.getRelationId().isAnonymous();
      return isConstant ? LambdaCaptureDesugaringRewriter.rewrite(body, symbols) : body;
    }
    return translated;
  }

  /** Picks a table function's overload, and analyzes its body in the call's place. */
  public static @Nullable Scope analyzeTableFunction(
      Object analyzer, Object visitor, TableFunctionInvocation call, Optional<Scope> scope) {
    return new TableFunctionAnalyzer(analyzer, visitor, call, scope).analyze();
  }

  /** Plans a table function's body in the call's place. */
  public static @Nullable Object planTableFunction(
      Analysis analysis, AstVisitor<?, Void> planner, TableFunctionInvocation call) {
    return analysis.getTableFunctionAnalysis(call).getConnectorTableFunctionHandle()
            instanceof TableBody body
        ? body.plan(planner, analysis.getScope(call))
        : null;
  }

  /** Gives its type to a name that is a parameter of the table function being analyzed. */
  public static @Nullable Type analyzeParameter(
      ExpressionAnalyzer analyzer, Expression name, Object context) {
    BodyFrame frame = BodyFrame.current();
    if (frame == null) {
      return null;
    }
    Type type = frame.parameters().resolve(ExpressionAnalyzerAccess.scope(context), name);
    return type == null ? null : analyzer.setExpressionType(name, type);
  }

  /** Replaces a table function's parameter with its value. */
  public static @Nullable Constant translateParameter(Analysis analysis, Expression name) {
    return ParameterValues.valueOf(analysis, name);
  }

  /** Keeps the planner from taking a lambda's variable for a parameter of the same name. */
  public static boolean isParameter(Analysis analysis, Node node) {
    return node instanceof Identifier name && ParameterValues.valueOf(analysis, name) != null;
  }

  /** Lets a parameter stand where Trino wants a constant, as in {@code sequence(1, n)}. */
  public static @Nullable Constant evaluateConstant(
      Expression expression, Type type, Session session) {
    BodyFrame frame = BodyFrame.of(session);
    if (frame == null || !frame.parameters().areNamedIn(expression)) {
      return null;
    }
    return DetachedExpression.analyze(frame.caller(), frame.parameters().scope(), expression)
        .checkCoercibleTo(type)
        .evaluate(type);
  }

  /** Keeps a materialized view from being taken for fresh after a function has changed. */
  public static void planRefresh(Session session, Analysis analysis) {
    MaterializedViews.markChangeable(session, analysis);
  }
}
