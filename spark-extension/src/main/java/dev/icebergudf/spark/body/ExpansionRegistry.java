package dev.icebergudf.spark.body;

import com.google.common.collect.MapMaker;
import dev.icebergudf.spark.catalog.CatalogClientPool;
import dev.icebergudf.spark.catalog.FunctionLookup;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;

/** Finds the state of the query that this thread is analyzing. */
public final class ExpansionRegistry {
  private final CatalogClientPool clients = new CatalogClientPool();
  private final ScalarBodyCache cache = new ScalarBodyCache();

  /**
   * Spark makes one relation cache for a query, its views and its subqueries, and then drops it.
   */
  private final ConcurrentMap<Object, QueryExpansion> byRelationCache =
      new MapMaker().weakKeys().makeMap();

  public QueryExpansion current(SparkSession session) {
    return byRelationCache.computeIfAbsent(
        AnalysisContext.get().relationCache(),
        key -> new QueryExpansion(session, new FunctionLookup(session, clients), cache));
  }

  /** The innermost function, if what is being analyzed is its own text and not a view's. */
  public Optional<BodyScope> currentBody() {
    if (AnalysisContext.get().nestedViewDepth() == 0) {
      return Optional.empty();
    }
    return Optional.ofNullable(byRelationCache.get(AnalysisContext.get().relationCache()))
        .flatMap(QueryExpansion::innermostBody)
        .filter(BodyScope::isCurrent);
  }
}
