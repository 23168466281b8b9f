package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.DetachedExpression;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.QueryCalls;
import dev.icebergudf.trino.inliner.contract.BodyLocale;
import dev.icebergudf.trino.inliner.contract.RuntimeFunction;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.ir.SlowCalls;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import dev.icebergudf.trino.inliner.shortcut.StatementShortcuts;
import io.trino.Session;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.TranslationMap;
import java.util.Optional;

/** Amends what Trino makes of a body's own text, as it translates that to IR. */
public final class BodyTranslator {
  private BodyTranslator() {}

  /** Gives an expression of a body that holds a query the care that an expanded scalar gets. */
  public static Expression whole(
      TranslationMap translations, PlannerContext planner, Session session, Expression translated) {
    Analysis analysis = translations.getAnalysis();
    Optional<QueryCall> call = queryCall(analysis);
    if (call.isEmpty()) {
      return translated;
    }
    IrContext context = new IrContext(planner, session, VariableNames.of(analysis));
    StatementShortcuts.of(analysis, context, call.get().policy())
        .addBody(SlowCalls.count(translated));
    return new VolatileShield(context).apply(new ScalarExpander(context).withoutLets(translated));
  }

  /** Keeps the caller's locale from a built-in that a body calls. */
  public static Expression builtIn(
      TranslationMap translations, PlannerContext planner, Session session, Expression translated) {
    if (!BodyLocale.differsFrom(session.getLocale())
        || !(translated instanceof Call call)
        || TrinoRelease.builtInName(call.function()).filter(BodyLocale::isReadBy).isEmpty()) {
      return translated;
    }
    return catalogOfBody(translations.getAnalysis())
        .<Expression>map(
            catalog ->
                new Call(
                    TrinoRelease.wrapper(
                        planner.getMetadata(),
                        session,
                        catalog,
                        RuntimeFunction.IN_BODY_LOCALE.id(),
                        call.function()),
                    call.arguments()))
        .orElse(translated);
  }

  /** Empty where the statement's own text is being translated. */
  private static Optional<String> catalogOfBody(Analysis analysis) {
    return DetachedExpression.owns(analysis)
        ? Optional.ofNullable(BodyFrame.current())
            .map(frame -> frame.callee().schema().getCatalogName())
        : queryCall(analysis).map(QueryCall::catalog);
  }

  private static Optional<QueryCall> queryCall(Analysis analysis) {
    QueryCalls calls = QueryCalls.in(analysis);
    return calls == null ? Optional.empty() : PlanningState.of(calls).place.body();
  }
}
