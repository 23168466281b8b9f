package dev.icebergudf.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.rest.http.HttpStatusException;
import dev.icebergudf.rest.http.RestOperation;
import dev.icebergudf.rest.http.RestSettings;
import dev.icebergudf.rest.http.SharedLoad;
import dev.icebergudf.rest.http.Transport;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.rest.ResourcePaths;
import org.apache.iceberg.rest.responses.ConfigResponseParser;

/**
 * The link to one catalog. The config is asked for at first use, and again until it both arrives
 * and advertises what is wanted, so that a catalog may come up, or be upgraded, after the engine.
 */
final class Connection implements AutoCloseable {
  /** What the config route made of the client's settings. */
  private record Configured(Session session, Routes routes) {}

  private final Transport transport;
  private final Session initial;
  private final Predicate<Routes> wanted;

  /** Holds one entry at most. Concurrent callers share a request for it, and its failure. */
  private final Cache<String, Configured> configs = CacheBuilder.newBuilder().build();

  Connection(RestSettings settings, ClassLoader libraries, Predicate<Routes> wanted) {
    this.wanted = wanted;
    transport = new Transport(settings, libraries);
    try {
      initial =
          new Session(settings, Authenticator.create(settings, transport, libraries), transport);
    } catch (IllegalArgumentException e) {
      transport.close();
      throw e;
    }
  }

  /** Starts a load, or one page of a listing. Its deadline also covers a request for the config. */
  Exchange begin() {
    RestOperation operation = transport.newOperation();
    String url = initial.settings().uri() + "/" + ResourcePaths.config();
    Configured configured = SharedLoad.get(configs, url, () -> configure(operation, url));
    if (!wanted.test(configured.routes())) {
      configs.invalidate(url);
    }
    return new Exchange(operation, configured.session(), configured.routes());
  }

  @Override
  public void close() {
    transport.close();
    initial.authenticator().close();
  }

  private Configured configure(RestOperation operation, String url) {
    Map<String, String> query =
        initial
            .settings()
            .optional(CatalogProperties.WAREHOUSE_LOCATION)
            .map(warehouse -> Map.of("warehouse", warehouse))
            .orElse(Map.of());
    ObjectNode json;
    try {
      json = Responses.object(url, initial.get(operation, Optional.empty(), url, query));
    } catch (HttpStatusException e) {
      throw e.toFailure();
    }
    // Taken out first, since Iceberg's parser fails on endpoints such as "GET v1/config".
    Set<String> endpoints = new HashSet<>();
    for (JsonNode endpoint : json.path("endpoints")) {
      endpoints.add(endpoint.asText());
    }
    Map<String, String> merged;
    try {
      merged =
          ConfigResponseParser.fromJson(json.retain("defaults", "overrides"))
              .merge(initial.settings().properties());
    } catch (IllegalArgumentException e) {
      // The cause is not attached: it quotes the config, which may hold secrets.
      throw Responses.malformed(url, "defaults and overrides must map names to strings");
    }
    try {
      RestSettings settings = new RestSettings(merged);
      return new Configured(initial.configured(settings), new Routes(settings, endpoints));
    } catch (IllegalArgumentException e) {
      throw new FunctionCatalogException(
          "The config from " + url + " cannot be used: " + e.getMessage(), e);
    }
  }
}
