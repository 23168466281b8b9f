package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.body.DetachedExpression;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.PickedFunction;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.ir.SlowCalls;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import dev.icebergudf.trino.inliner.shortcut.StatementShortcuts;
import io.trino.Session;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.FunctionCall;
import java.util.Optional;

/**
 * Replaces the call of a scalar that holds no query with its body, as Trino translates it to IR.
 */
public final class CallTranslator {
  private CallTranslator() {}

  public static Expression translate(
      TranslationMap translations,
      PlannerContext planner,
      Session session,
      FunctionCall site,
      Expression translated) {
    if (!(translated instanceof Call call
        && call.function().functionId() instanceof PickedFunction picked)) {
      return BodyTranslator.builtIn(translations, planner, session, translated);
    }
    Analysis analysis = translations.getAnalysis();
    IrContext context = new IrContext(planner, session, VariableNames.of(analysis));
    if (DetachedExpression.owns(analysis)) {
      return picked.apply(context, call.arguments());
    }
    ScalarExpander expander = new ScalarExpander(context);
    Call overload =
        picked.apply(context, call.arguments().stream().map(expander::withoutLets).toList());
    StatementShortcuts shortcuts = StatementShortcuts.of(analysis, context, picked.policy());
    if (!(overload.function().functionId() instanceof InlinedBody body)) {
      shortcuts.addBody(SlowCalls.isSlow(overload) ? 1 : 0);
      return overload;
    }
    shortcuts.addBody(body.slowCalls());
    Optional<Expression> outlined = shortcuts.outlineEarly(analysis, site, body, overload);
    if (outlined.isPresent()) {
      return outlined.get();
    }
    Expression expanded =
        new VolatileShield(context).apply(expander.call(body, overload.arguments()));
    // A constant, such as an argument of CALL, is interpreted with no planner to close its lambdas.
    boolean isConstant =
        analysis.getStatement() == null && translations.getScope().getRelationId().isAnonymous();
    return isConstant ? context.closeLambdas(expanded) : expanded;
  }
}
