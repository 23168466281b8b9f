package dev.icebergudf.spark;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.icebergudf.catalog.FunctionCatalogException;
import java.time.Duration;
import java.util.Objects;

/** The open {@link FunctionSource}s. Sessions with other settings or credentials share nothing. */
final class FunctionSources {
  private static final int MAX_SOURCES = 256;

  private final Cache<CatalogSettings, FunctionSource> sources =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MAX_SOURCES)
          .expireAfterAccess(Duration.ofDays(1))
          .<CatalogSettings, FunctionSource>removalListener(
              removed -> Objects.requireNonNull(removed.getValue()).functions().close())
          .build();

  FunctionSource get(CatalogSettings settings) {
    try {
      return sources.asMap().computeIfAbsent(settings, FunctionSource::open);
    } catch (IllegalArgumentException e) {
      throw new FunctionCatalogException(
          "The function settings of catalog %s are not valid: %s"
              .formatted(settings.catalog(), e.getMessage()));
    }
  }
}
