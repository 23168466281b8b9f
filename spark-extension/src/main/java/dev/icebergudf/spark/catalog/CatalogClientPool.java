package dev.icebergudf.spark.catalog;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.icebergudf.catalog.FunctionCatalogException;
import java.time.Duration;
import java.util.Objects;

/** The open {@link CatalogClient}s. Sessions with other settings or credentials share nothing. */
public final class CatalogClientPool {
  private static final int MAX_CLIENTS = 256;

  private final Cache<CatalogSettings, CatalogClient> clients =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MAX_CLIENTS)
          .expireAfterAccess(Duration.ofDays(1))
          .<CatalogSettings, CatalogClient>removalListener(
              removed -> Objects.requireNonNull(removed.getValue()).functions().close())
          .build();

  CatalogClient get(CatalogSettings settings) {
    try {
      return clients.asMap().computeIfAbsent(settings, CatalogClient::open);
    } catch (IllegalArgumentException e) {
      throw new FunctionCatalogException(
          "The function settings of catalog %s are not valid: %s"
              .formatted(settings.catalog(), e.getMessage()));
    }
  }
}
