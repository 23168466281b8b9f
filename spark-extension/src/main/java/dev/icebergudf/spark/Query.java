package dev.icebergudf.spark;

import com.google.common.collect.ImmutableMap;
import dev.icebergudf.cache.QueryFunctions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import scala.jdk.javaapi.CollectionConverters;

/** What one query has looked up, so that it sees one version of each function. */
final class Query {
  private final SparkSession session;
  private final FunctionSources sources;
  private final Map<String, Catalog> catalogs = new HashMap<>();
  private final Map<QualifiedName, Optional<CatalogFunction>> functions = new HashMap<>();
  private final Deque<BodyScope> bodies = new ArrayDeque<>();
  private final Set<ScalarBodyCache.Key> needingConstants = new HashSet<>();
  private final IdentityHashMap<SQLConf, Map<String, String>> settings = new IdentityHashMap<>();

  /** A catalog, and this query's view of it. */
  record Catalog(FunctionSource source, QueryFunctions functions) {}

  Query(SparkSession session, FunctionSources sources) {
    this.session = session;
    this.sources = sources;
  }

  SparkSession session() {
    return session;
  }

  Catalog catalog(String name) {
    return catalogs.computeIfAbsent(
        name,
        key -> {
          FunctionSource source =
              sources.get(CatalogSettings.read(session.sessionState().conf(), name));
          return new Catalog(source, source.functions().newQuery());
        });
  }

  /** Looks a function up, and notes that the bodies being analyzed depend on it. */
  Optional<CatalogFunction> find(QualifiedName name) {
    Optional<CatalogFunction> found =
        functions.computeIfAbsent(
            name,
            key -> {
              Catalog catalog = catalog(name.catalog());
              return catalog
                  .functions()
                  .find(name.identifier())
                  .map(loaded -> CatalogFunction.of(catalog.source(), loaded));
            });
    found.ifPresent(function -> bodies.forEach(body -> body.dependOn(name, function)));
    return found;
  }

  /** Notes that the bodies being analyzed use something whose changes cannot be seen. */
  void forbidCaching() {
    bodies.forEach(BodyScope::forbidCaching);
  }

  Optional<BodyScope> innermostBody() {
    return Optional.ofNullable(bodies.peek());
  }

  <T> T inside(BodyScope body, Supplier<T> action) {
    bodies.push(body);
    try {
      return action.get();
    } finally {
      bodies.pop();
    }
  }

  /** The scalars that this query has found it cannot analyze without their constant arguments. */
  Set<ScalarBodyCache.Key> needingConstants() {
    return needingConstants;
  }

  /** The SQL settings now in force, which are a view's own inside that view. */
  Map<String, String> settings() {
    return settings.computeIfAbsent(
        SQLConf.get(),
        conf -> ImmutableMap.copyOf(CollectionConverters.asJava(conf.getAllConfs())));
  }
}
