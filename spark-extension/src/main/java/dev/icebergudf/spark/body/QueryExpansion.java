package dev.icebergudf.spark.body;

import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.FunctionLookup;
import dev.icebergudf.spark.catalog.QualifiedName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** The state of one query's analysis: the functions that it has found, and the bodies it is in. */
public final class QueryExpansion {
  private final SparkSession session;
  private final FunctionLookup functions;
  private final ScalarBodyCache cache;
  private final KnownPicks picks = new KnownPicks();
  private final Deque<BodyScope> bodies = new ArrayDeque<>();
  private final Set<ScalarBodyCache.Key> needingConstants = new HashSet<>();
  private final IdentityHashMap<SQLConf, Map<String, String>> settings = new IdentityHashMap<>();

  private final List<String> changedRuntimeSettings;
  private @Nullable CallMeter meter;

  QueryExpansion(SparkSession session, FunctionLookup functions, ScalarBodyCache cache) {
    this.session = session;
    this.functions = functions;
    this.cache = cache;
    this.changedRuntimeSettings = RuntimeSettings.changedIn(session.sessionState().conf());
  }

  SparkSession session() {
    return session;
  }

  public FunctionLookup functions() {
    return functions;
  }

  KnownPicks picks() {
    return picks;
  }

  ScalarBodyCache cache() {
    return cache;
  }

  /** Looks up a function that is called, and notes that the bodies being analyzed depend on it. */
  public Optional<CatalogFunction> find(QualifiedName name) {
    Optional<CatalogFunction> found = functions.find(name);
    found.ifPresent(functions::noteCall);
    found.ifPresent(function -> bodies.forEach(body -> body.dependOn(name, function)));
    return found;
  }

  /** Notes that the bodies being analyzed use something whose changes cannot be seen. */
  public void forbidCaching() {
    bodies.forEach(BodyScope::forbidCaching);
  }

  /** Expands a call, under a new budget unless it stands in the body of another. */
  <T> T metered(ResolvedCall call, Supplier<T> expand, ToIntFunction<T> size) {
    if (meter != null) {
      return meter.count(expand, size);
    }
    meter = new CallMeter(call.overload(), this);
    try {
      return meter.count(expand, size);
    } catch (StackOverflowError e) {
      throw call.overload().unsupported("written out, it is nested too deeply");
    } finally {
      meter = null;
    }
  }

  CallMeter meter() {
    return Objects.requireNonNull(meter);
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

  /** What a body takes from the settings now in force, which are a view's own inside that view. */
  Map<String, String> settings() {
    return settings.computeIfAbsent(
        SQLConf.get(), caller -> cache.intern(BodySettings.inheritedFrom(caller)));
  }

  /** The keys of the settings that the query will run under, and that a body must not see. */
  List<String> changedRuntimeSettings() {
    return changedRuntimeSettings;
  }
}
