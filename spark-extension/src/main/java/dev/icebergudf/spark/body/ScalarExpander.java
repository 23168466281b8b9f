package dev.icebergudf.spark.body;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.AnalyzedScalar;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.Branches;
import dev.icebergudf.spark.expression.SubqueryScalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;

/** Expands the calls of scalar functions. */
public final class ScalarExpander {
  private ScalarExpander() {}

  public static Expression expand(ResolvedCall call, QueryExpansion expansion) {
    return expansion.metered(
        call,
        () ->
            expansion
                .meter()
                .count(() -> findOrAnalyze(call, expansion), ScalarExpander::bodySize));
  }

  private static int bodySize(Expression expanded) {
    return Trees.size(
        expanded instanceof BoundScalar bound ? bound.body() : ((SubqueryScalar) expanded).body());
  }

  /**
   * A body is analyzed once for all arguments if it can be. If it needs a constant, as {@code
   * round(x, digits)} does, or may gain from one, as a subquery does, the call's constants go in.
   */
  private static Expression findOrAnalyze(ResolvedCall call, QueryExpansion expansion) {
    ScalarBodyCache cache = expansion.cache();
    ScalarBodyCache.Key general = ScalarBodyCache.Key.of(call, Map.of(), expansion);
    Optional<ScalarTemplate> cached = cache.find(general, call, expansion);
    if (cached.isPresent()) {
      return cached.get().call(call.arguments());
    }
    ConstantArguments constants = ConstantArguments.of(call, ConstantArguments::isSameOnEveryRow);
    if (constants.byPosition().isEmpty()) {
      return analyze(call, general, expansion);
    }
    ScalarBodyCache.Key specific = ScalarBodyCache.Key.of(call, constants.byPosition(), expansion);
    return cache
        .find(specific, call, expansion)
        .<Expression>map(template -> template.call(call.arguments()))
        .or(() -> tryWithoutConstants(call, general, expansion))
        .orElseGet(
            () ->
                constants.expand(known -> analyzeWith(known, call, expansion), expansion.meter()));
  }

  private static Expression analyzeWith(
      ConstantArguments constants, ResolvedCall call, QueryExpansion expansion) {
    Expression expanded =
        analyze(call, ScalarBodyCache.Key.of(call, constants.byPosition(), expansion), expansion);
    // A BoundScalar binds the variables that stand for subqueries itself.
    return expanded instanceof SubqueryScalar scalar
        ? scalar.withBody(constants.restore(scalar.body()))
        : expanded;
  }

  private static Optional<Expression> tryWithoutConstants(
      ResolvedCall call, ScalarBodyCache.Key general, QueryExpansion expansion) {
    if (expansion.needingConstants().contains(general)) {
      return Optional.empty();
    }
    try {
      Expression expanded = analyze(call, general, expansion);
      if (expanded instanceof BoundScalar) {
        return Optional.of(expanded);
      }
    } catch (ResolutionException e) {
      if (e.reason() != ResolutionException.Reason.INVALID_BODY) {
        throw e;
      }
    }
    expansion.needingConstants().add(general);
    return Optional.empty();
  }

  private static Expression analyze(
      ResolvedCall call, ScalarBodyCache.Key key, QueryExpansion expansion) {
    Overload overload = call.overload();
    BodyScope scope = new BodyScope(call, key.constants(), expansion);
    BodyParameters parameters = scope.parameters();
    LogicalPlan plan =
        BodyAnalyzer.analyze(
            call,
            scope,
            expansion,
            () ->
                BodyAnalyzer.scalarBody(new BodyParser(overload, expansion).scalar(), parameters));
    if (!(plan instanceof Project project
        && project.child() instanceof SubqueryAlias
        && project.projectList().head() instanceof Alias result)) {
      throw overload.invalidBody(
          "its body aggregates, or uses a window or a generator, outside a subquery");
    }
    Expression value = call.castResult(result.child());
    if (overload.returnsNullOnNullInput()) {
      List<Expression> inputs = new ArrayList<>(key.constants().values());
      inputs.addAll(parameters.columns().values());
      value = Branches.nullOnNull(inputs, value);
    }
    CallMeter.checkDepth(value);
    AnalyzedScalar body = new AnalyzedScalar(value, parameters.columns());
    if (SubqueryScalar.holdsSubquery(value)) {
      return new SubqueryScalar(overload, body, call.arguments());
    }
    ScalarTemplate template = new ScalarTemplate(call, body);
    expansion.cache().offer(key, call, scope, template);
    return template.call(call.arguments());
  }
}
