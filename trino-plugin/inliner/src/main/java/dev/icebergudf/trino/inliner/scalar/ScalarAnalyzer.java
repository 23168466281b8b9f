package dev.icebergudf.trino.inliner.scalar;

import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.DetachedExpression;
import dev.icebergudf.trino.inliner.body.ParameterValues;
import dev.icebergudf.trino.inliner.bridge.Caller;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.ir.Casts;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.ResolvedFunction;
import io.trino.security.AccessControl;
import io.trino.spi.function.FunctionId;
import io.trino.spi.security.Identity;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Expression;
import io.trino.sql.parser.SqlParser;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import java.util.List;
import java.util.Map;

/** Analyzes a scalar's body over its parameters alone, once in a query for each caller. */
public final class ScalarAnalyzer {
  private static final SqlParser PARSER = new SqlParser();

  /** The rights to the functions that a body calls depend on who calls it. */
  private record Key(FunctionId overload, Identity identity, AccessControl accessControl) {}

  private ScalarAnalyzer() {}

  /** Completes what Trino has resolved with the body, and with whether it is deterministic. */
  public static ResolvedFunction resolve(Caller caller, Callee callee, ResolvedFunction picked) {
    Key key = new Key(callee.id(), caller.session().getIdentity(), caller.accessControl());
    Map<Object, Object> analyzed = callee.queryState();
    if (analyzed.get(key) instanceof ResolvedFunction known) {
      return known;
    }
    String sql = callee.sql();
    ResolvedFunction function =
        BodyFrame.enter(
            caller, callee, ParameterValues.none(), frame -> analyze(frame, sql, picked));
    analyzed.put(key, function);
    return function;
  }

  private static ResolvedFunction analyze(BodyFrame frame, String sql, ResolvedFunction picked) {
    Callee callee = frame.callee();
    Caller caller = frame.caller();
    Scope scope = ParameterValues.scopeOf(callee);
    DetachedExpression analyzed =
        DetachedExpression.analyze(caller, scope, PARSER.createExpression(sql));
    Casts.check(caller.plannerContext(), "The result", analyzed.type(), callee.returnType());

    SymbolAllocator symbols = new SymbolAllocator(List.of());
    List<Symbol> parameters =
        scope.getRelationType().getAllFields().stream().map(symbols::newSymbol).toList();
    Expression result = analyzed.translate(scope, parameters, symbols);
    InlinedBody body =
        new InlinedBody(
            callee.id().toString(),
            parameters,
            Casts.cast(caller.plannerContext(), result, callee.returnType()),
            callee.returnsNullOnNullInput());

    boolean opaque = callee.isSecure() || body.isTooLargeToInline();
    return TrinoRelease.copy(
        picked,
        opaque ? RoutineCompiler.register(caller, callee, body) : body,
        analyzed.functions().stream().allMatch(ResolvedFunction::deterministic));
  }
}
