package dev.icebergudf.trino.inliner.scalar;

import static io.trino.spi.function.FunctionKind.SCALAR;

import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.DetachedExpression;
import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.inliner.internals.Caller;
import dev.icebergudf.trino.inliner.ir.Casts;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionId;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Analyzes a scalar's body over its parameters alone, once in a query for each caller. */
final class SharedBodyAnalyzer {
  /** Stands for a call that needs a query, in a body that is then analyzed again for each call. */
  static final FunctionId NEEDS_QUERY = new FunctionId("iceberg_udf_needs_query");

  private SharedBodyAnalyzer() {}

  /** Empty if the body holds a query, or calls a scalar that does. */
  static Optional<SharedBody> analyze(Caller caller, Callee callee, Expansion expansion) {
    AnalyzedBodies.Key key =
        new AnalyzedBodies.Key(callee.id(), caller.session().getIdentity(), caller.accessControl());
    AnalyzedBodies analyzed = AnalyzedBodies.of(callee);
    if (analyzed.shared().containsKey(key)) {
      return analyzed.shared().get(key);
    }
    Optional<SharedBody> body = Optional.empty();
    if (!callee.holdsQuery()) {
      BodyFrame frame = BodyFrame.shared(caller.withOwnWarnings(), callee, expansion);
      body = frame.run(() -> analyze(frame, analyzed.routineWork()));
    }
    analyzed.shared().put(key, body);
    return body;
  }

  private static Optional<SharedBody> analyze(BodyFrame frame, Map<FunctionId, Long> routineWork) {
    Callee callee = frame.callee();
    Caller caller = frame.caller();
    Scope scope = frame.parameters().scope();
    var tree = ScalarParser.parseShared(frame).orElse(null);
    if (tree == null) {
      return Optional.empty();
    }
    DetachedExpression analyzed = DetachedExpression.analyze(caller, scope, tree, Map.of());
    Set<ResolvedFunction> functions = analyzed.functions();
    if (functions.stream().anyMatch(function -> function.functionId().equals(NEEDS_QUERY))) {
      return Optional.empty();
    }
    Casts.check(caller.plannerContext(), analyzed.type(), callee.declaredResult(0));

    IrContext context =
        new IrContext(
            caller.plannerContext(), caller.querySession(), new SymbolAllocator(List.of()));
    List<Symbol> parameters =
        scope.getRelationType().getAllFields().stream().map(context.symbols()::newSymbol).toList();
    Expression result =
        new Casts(context)
            .cast(
                analyzed.translate(scope, parameters, context.symbols()), callee.declaredResult(0));
    InlinedBody body =
        new InlinedBody(
            callee.id().toString(), parameters, result, callee.returnsNullOnNullInput());
    long work = body.work(id -> routineWork.getOrDefault(id, 0L));
    frame.expansion().checkFits(work);

    boolean opaque = callee.isSecure() || body.isTooLargeToInline();
    FunctionId id = opaque ? RoutineCompiler.register(context, callee, body) : body;
    if (opaque) {
      routineWork.put(id, work);
    }
    boolean deterministic = functions.stream().allMatch(ResolvedFunction::deterministic);
    return Optional.of(
        new SharedBody(
            TrinoRelease.copy(CalleeLookup.resolved(caller, callee, SCALAR), id, deterministic),
            callee.isSecure() ? List.of() : distinctByName(functions),
            opaque ? 1 : body.size(),
            work,
            caller.warnings().getWarnings()));
  }

  private static List<ResolvedFunction> distinctByName(Set<ResolvedFunction> functions) {
    Set<CatalogSchemaFunctionName> names = new HashSet<>();
    return functions.stream()
        .filter(function -> names.add(function.signature().getName()))
        .toList();
  }
}
