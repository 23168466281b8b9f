package dev.icebergudf.spark;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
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
final class ScalarCalls {
  private ScalarCalls() {}

  /**
   * A body is analyzed once for all arguments if it can be. If it needs a constant, as {@code
   * round(x, digits)} does, or may gain from one, as a subquery does, the call's constants go in.
   */
  static Expression expand(Call call, Query query) {
    ScalarBodyCache cache = call.function().source().bodies();
    ScalarBodyCache.Key general = ScalarBodyCache.Key.of(call, Map.of(), query);
    Optional<ScalarTemplate> cached = cache.find(general, call, query);
    if (cached.isPresent()) {
      return cached.get().call(call.arguments());
    }
    Map<Integer, Expression> constants = call.constants(Expression::foldable);
    if (constants.isEmpty()) {
      return analyze(call, general, query);
    }
    ScalarBodyCache.Key specific = ScalarBodyCache.Key.of(call, constants, query);
    return cache
        .find(specific, call, query)
        .<Expression>map(template -> template.call(call.arguments()))
        .or(() -> tryWithoutConstants(call, general, query))
        .orElseGet(() -> analyze(call, specific, query));
  }

  private static Optional<Expression> tryWithoutConstants(
      Call call, ScalarBodyCache.Key general, Query query) {
    if (query.needingConstants().contains(general)) {
      return Optional.empty();
    }
    try {
      Expression expanded = analyze(call, general, query);
      if (expanded instanceof ScalarCall) {
        return Optional.of(expanded);
      }
    } catch (ResolutionException e) {
      if (e.reason() != ResolutionException.Reason.INVALID_BODY) {
        throw e;
      }
    }
    query.needingConstants().add(general);
    return Optional.empty();
  }

  private static Expression analyze(Call call, ScalarBodyCache.Key key, Query query) {
    Overload overload = call.overload();
    BodyScope scope = new BodyScope(call, key.constants(), query);
    BodyParameters parameters = scope.parameters();
    LogicalPlan plan =
        BodyAnalyzer.analyze(
            overload,
            scope,
            query,
            () -> BodyAnalyzer.scalarBody(BodyParser.scalar(overload), parameters));
    if (!(plan instanceof Project project
        && project.child() instanceof SubqueryAlias
        && project.projectList().head() instanceof Alias result)) {
      throw overload.invalidBody(
          "its body aggregates, or uses a window or a generator, outside a subquery");
    }
    Expression value = call.castResult(result.child(), call.returnType());
    if (overload.returnsNullOnNullInput()) {
      List<Expression> inputs = new ArrayList<>(key.constants().values());
      inputs.addAll(parameters.columns().values());
      value = Branches.nullOnNull(inputs, value);
    }
    ScalarBody body = new ScalarBody(value, parameters.columns());
    if (body.hasSubquery()) {
      return new QueryCall(overload, body, Trees.seq(call.arguments()));
    }
    ScalarTemplate template = new ScalarTemplate(call, body);
    call.function().source().bodies().offer(key, call, scope, template);
    return template.call(call.arguments());
  }
}
