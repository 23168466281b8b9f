package dev.icebergudf.spark.body;

import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.AnalyzedScalar;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.Branches;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.type.Casts;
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
public record ScalarExpander(ResolvedCall call, QueryExpansion expansion) {
  public static Expression expand(ResolvedCall call, QueryExpansion expansion) {
    ScalarExpander expander = new ScalarExpander(call, expansion);
    return expansion.metered(call, expander::findOrAnalyze, ScalarExpander::bodySize);
  }

  private static int bodySize(Expression expanded) {
    return Trees.size(
        expanded instanceof BoundScalar bound ? bound.body() : ((SubqueryScalar) expanded).body());
  }

  /**
   * A body is analyzed once for all arguments if it can be. If it needs a constant, as {@code
   * round(x, digits)} does, or may gain from one, as a subquery does, the call's constants go in.
   */
  private Expression findOrAnalyze() {
    ScalarBodyCache cache = expansion.cache();
    ScalarBodyCache.Key general = ScalarBodyCache.Key.of(call, Map.of(), expansion);
    Optional<ScalarTemplate> cached = cache.find(general, call, expansion);
    if (cached.isPresent()) {
      return cached.get().call(call.arguments());
    }
    ConstantArguments constants = ConstantArguments.of(call, ConstantArguments::isSameOnEveryRow);
    if (constants.byPosition().isEmpty()) {
      return analyze(general);
    }
    ScalarBodyCache.Key specific = ScalarBodyCache.Key.of(call, constants.byPosition(), expansion);
    return cache
        .find(specific, call, expansion)
        .<Expression>map(template -> template.call(call.arguments()))
        .or(() -> tryWithoutConstants(general))
        .orElseGet(() -> constants.expand(this::analyzeWith, expansion.meter()));
  }

  private Expression analyzeWith(ConstantArguments constants) {
    Expression expanded = analyze(ScalarBodyCache.Key.of(call, constants.byPosition(), expansion));
    // A BoundScalar binds the variables that stand for subqueries itself.
    return expanded instanceof SubqueryScalar scalar
        ? scalar.withBody(constants.restore(scalar.body()))
        : expanded;
  }

  private Optional<Expression> tryWithoutConstants(ScalarBodyCache.Key general) {
    if (expansion.needingConstants().contains(general)) {
      return Optional.empty();
    }
    try {
      Expression expanded = analyze(general);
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

  private Expression analyze(ScalarBodyCache.Key key) {
    Overload overload = call.overload();
    BodyScope scope = new BodyScope(call, key.constants(), expansion);
    BodyParameters parameters = scope.parameters();
    LogicalPlan plan =
        BodyAnalyzer.analyze(
            call, scope, expansion, parser -> BodyAnalyzer.scalarBody(parser.scalar(), parameters));
    if (!(plan instanceof Project project
        && project.child() instanceof SubqueryAlias
        && project.projectList().head() instanceof Alias result)) {
      throw overload.invalidBody(
          "its body aggregates, or uses a window or a generator, outside a subquery");
    }
    Expression value = Casts.result(result.child(), overload, CastTarget.result(overload));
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
    ScalarTemplate template = ScalarTemplate.of(call, body);
    expansion.cache().offer(key, call, scope, template);
    return template.call(call.arguments());
  }
}
