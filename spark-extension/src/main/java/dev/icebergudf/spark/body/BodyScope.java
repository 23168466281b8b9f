package dev.icebergudf.spark.body;

import dev.icebergudf.resolve.CallChain;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.QualifiedName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A body that is being analyzed. */
public final class BodyScope {
  private final CallChain chain;
  private final BodyParameters parameters;
  private final int viewDepth = AnalysisContext.get().nestedViewDepth() + 1;

  private final Map<QualifiedName, CatalogFunction> dependencies = new HashMap<>();
  private boolean cacheable = true;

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
    expansion.meter().countBody();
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
