package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.body.DetachedExpression;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.PickedFunction;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import io.trino.Session;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.TranslationMap;

/**
 * Replaces the call of a scalar that holds no query with its body, as Trino translates it to IR.
 */
public final class CallTranslator {
  private CallTranslator() {}

  public static Expression translate(
      TranslationMap translations, PlannerContext planner, Session session, Expression translated) {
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
    if (!(overload.function().functionId() instanceof InlinedBody body)) {
      return overload;
    }
    Expression expanded =
        new VolatileShield(context).apply(expander.call(body, overload.arguments()));
    // A constant, such as an argument of CALL, is interpreted with no planner to close its lambdas.
    boolean isConstant =
        analysis.getStatement() == null && translations.getScope().getRelationId().isAnonymous();
    return isConstant ? context.closeLambdas(expanded) : expanded;
  }
}
