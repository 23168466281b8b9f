package dev.icebergudf.spark.body;

import dev.icebergudf.resolve.CallChain;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.QualifiedName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A body that is being analyzed. */
public final class BodyScope {
  private final CallChain chain;
  private final BodyParameters parameters;
  private final int viewDepth = AnalysisContext.get().nestedViewDepth() + 1;
  private final AtomicInteger bodiesInCall;
  private final Map<QualifiedName, CatalogFunction> dependencies = new HashMap<>();
  private boolean cacheable = true;

  /** Bodies that each call the next one twice would otherwise keep the analyzer busy for ever. */
  private static final int MAX_BODIES_IN_CALL = 2_000;

  /**
   * The scope of a call's body, made where the call stands.
   *
   * @param constants the arguments that go into the body before it is analyzed, by position
   * @throws ResolutionException if the call is recursive
   */
  BodyScope(ResolvedCall call, Map<Integer, Expression> constants, QueryExpansion expansion) {
    Optional<BodyScope> caller = expansion.innermostBody();
    this.chain = caller.map(scope -> scope.chain).orElse(CallChain.EMPTY).enter(call.overload());
    this.parameters = new BodyParameters(call, constants);
    this.bodiesInCall = caller.map(scope -> scope.bodiesInCall).orElseGet(AtomicInteger::new);
    if (bodiesInCall.incrementAndGet() > MAX_BODIES_IN_CALL) {
      throw call.overload()
          .unsupported("one call expands to more than " + MAX_BODIES_IN_CALL + " bodies");
    }
  }

  public BodyParameters parameters() {
    return parameters;
  }

  boolean isCurrent() {
    return viewDepth == AnalysisContext.get().nestedViewDepth();
  }

  void dependOn(QualifiedName name, CatalogFunction function) {
    dependencies.put(name, function);
  }

  /** The functions that the body calls, directly or not. */
  Map<QualifiedName, CatalogFunction> dependencies() {
    return Map.copyOf(dependencies);
  }

  void forbidCaching() {
    cacheable = false;
  }

  boolean isCacheable() {
    return cacheable;
  }
}
