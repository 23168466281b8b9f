package dev.icebergudf.spark.body;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.QualifiedName;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;

/** Analyzed bodies, so that a warm call costs the analyzer no more than the SQL written out. */
final class ScalarBodyCache {
  /** In expression nodes and settings, each of about a hundred bytes. */
  private static final long CAPACITY = 400_000;

  /** A constant that is larger is likely to be data, and not to come again. */
  private static final int MAX_CONSTANT_LENGTH = 200;

  private final Cache<Key, Entry> entries =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(CAPACITY)
          .<Key, Entry>weigher(
              (key, entry) -> key.settings().size() + Trees.size(entry.template().body()) + 200)
          .build();

  private final Interner<Map<String, String>> settings = Interners.newWeakInterner();

  /** All that a body's analysis depends on, but for the versions of functions. */
  record Key(
      QualifiedName function,
      List<Type> signature,
      Map<String, String> settings,
      List<String> changedRuntimeSettings,
      Map<Integer, Expression> constants) {
    static Key of(ResolvedCall call, Map<Integer, Expression> constants, QueryExpansion expansion) {
      Overload overload = call.overload();
      return new Key(
          new QualifiedName(overload.catalog(), overload.identifier()),
          overload.definition().signature(),
          expansion.settings(),
          expansion.changedRuntimeSettings(),
          constants);
    }

    /** The settings are many, and interned. */
    @Override
    public int hashCode() {
      return Objects.hash(function, signature, System.identityHashCode(settings), constants);
    }

    /** The settings may hold credentials. */
    @Override
    public String toString() {
      return function.toString();
    }
  }

  private record Entry(
      ScalarTemplate template,
      CatalogFunction function,
      Map<QualifiedName, CatalogFunction> callees) {}

  /** The one copy of some settings that keys may hold, which saves each call comparing them. */
  Map<String, String> intern(Map<String, String> inherited) {
    return settings.intern(inherited);
  }

  /** The body, if it and all that it calls are of the versions that the query sees. */
  Optional<ScalarTemplate> find(Key key, ResolvedCall call, QueryExpansion expansion) {
    return Optional.ofNullable(entries.getIfPresent(key))
        .filter(entry -> entry.function().isSameVersionAs(call.function()))
        .filter(entry -> areCurrent(entry.callees(), expansion))
        .map(Entry::template);
  }

  void offer(Key key, ResolvedCall call, BodyScope scope, ScalarTemplate template) {
    boolean hasPlainConstants =
        key.constants().values().stream()
            .allMatch(
                each -> each instanceof Literal && each.toString().length() <= MAX_CONSTANT_LENGTH);
    if (template.isReusable() && scope.isCacheable() && hasPlainConstants) {
      entries.put(key, new Entry(template, call.function(), scope.dependencies()));
    }
  }

  private static boolean areCurrent(
      Map<QualifiedName, CatalogFunction> callees, QueryExpansion expansion) {
    try {
      return callees.entrySet().stream()
          .allMatch(
              each ->
                  expansion
                      .find(each.getKey())
                      .filter(each.getValue()::isSameVersionAs)
                      .isPresent());
    } catch (FunctionCatalogException e) {
      return false; // Analyzing the body again reports this, with the chain of calls that led here.
    }
  }
}
