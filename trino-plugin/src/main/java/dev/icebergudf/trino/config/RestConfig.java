package dev.icebergudf.trino.config;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.icebergudf.trino.config.Settings.copy;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The {@code iceberg.rest-catalog.*} settings, named as in Trino's Iceberg connector.
 *
 * @param clientProperties the same settings as Iceberg's own catalog properties
 * @param perUser whether each user reads the catalog with a token of their own
 * @param nestedNamespaces whether a dot in a schema's name separates levels
 */
public record RestConfig(
    Map<String, String> clientProperties, boolean perUser, boolean nestedNamespaces) {
  static final String PREFIX = "iceberg.rest-catalog.";
  private static final String NAME_MATCHING = PREFIX + "case-insensitive-name-matching";

  static RestConfig from(Settings settings) {
    Map<String, String> client = new HashMap<>();
    copy(settings.take(PREFIX + "uri"), client, "uri");
    checkArgument(client.containsKey("uri"), "%suri is required", PREFIX);
    copy(settings.take(PREFIX + "prefix"), client, "prefix");
    copy(settings.take(PREFIX + "warehouse"), client, "warehouse");
    copy(
        settings.takeMillis(PREFIX + "connection-timeout"),
        client,
        "rest.client.connection-timeout-ms");
    copy(settings.takeMillis(PREFIX + "socket-timeout"), client, "rest.client.socket-timeout-ms");
    copy(settings.takeNumber(PREFIX + "max-retries", 1), client, "rest.client.max-retries");
    settings.take(PREFIX + "http-headers").ifPresent(headers -> addHeaders(headers, client));

    client.putAll(Security.clientProperties(settings));
    client.putAll(settings.takeUnder("iceberg-udf.client."));

    // The cache keeps users apart, and matches names in any letter case, whatever these say.
    settings.takeMillis(PREFIX + "session-timeout");
    settings.takeBoolean(NAME_MATCHING);
    settings.takeMillis(NAME_MATCHING + ".cache-ttl");
    settings.takeNumber(NAME_MATCHING + ".cache-max-size", 0);
    settings.takeBoolean(NAME_MATCHING + ".namespace-cache.enabled");
    settings.takeNumber(NAME_MATCHING + ".namespace-cache.max-size", 0);
    // These concern only tables and views.
    settings.takeBoolean(PREFIX + "metrics-reporting-enabled");
    settings.takeBoolean(PREFIX + "server-assigned-table-location-enabled");
    settings.takeChoice(PREFIX + "snapshot-loading-mode", "ALL", "REFS");
    settings.takeBoolean(PREFIX + "vended-credentials-enabled");
    settings.takeBoolean(PREFIX + "view-endpoints-enabled");
    return new RestConfig(
        Map.copyOf(client),
        settings.takeChoice(PREFIX + "session", "NONE", "USER").orElse("NONE").equals("USER"),
        settings.takeBoolean(PREFIX + "nested-namespace-enabled").orElse(true));
  }

  private static void addHeaders(String headers, Map<String, String> client) {
    for (String header : Splitter.on(',').trimResults().omitEmptyStrings().split(headers)) {
      List<String> parts = Splitter.on(':').limit(2).trimResults().splitToList(header);
      checkArgument(
          parts.size() == 2, "%shttp-headers must look like 'Name: value, Name: value'", PREFIX);
      client.put("header." + parts.getFirst(), parts.getLast());
    }
  }

  /** Leaves out the client's properties, which hold secrets. */
  @Override
  public String toString() {
    return "RestConfig[uri=" + clientProperties.get("uri") + "]";
  }
}
