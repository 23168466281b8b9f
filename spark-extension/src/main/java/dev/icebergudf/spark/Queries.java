package dev.icebergudf.spark;

import com.google.common.collect.MapMaker;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;

/** Finds the state of the query that this thread is analyzing. */
final class Queries {
  private final FunctionSources sources;

  /**
   * Spark makes one relation cache for a query, its views and its subqueries, and then drops it.
   */
  private final ConcurrentMap<Object, Query> byRelationCache = new MapMaker().weakKeys().makeMap();

  Queries(FunctionSources sources) {
    this.sources = sources;
  }

  Query current(SparkSession session) {
    return byRelationCache.computeIfAbsent(
        AnalysisContext.get().relationCache(), key -> new Query(session, sources));
  }

  /** The innermost function, if what is being analyzed is its own text and not a view's. */
  Optional<BodyScope> currentBody() {
    if (AnalysisContext.get().nestedViewDepth() == 0) {
      return Optional.empty();
    }
    return Optional.ofNullable(byRelationCache.get(AnalysisContext.get().relationCache()))
        .flatMap(Query::innermostBody)
        .filter(BodyScope::isCurrent);
  }
}
