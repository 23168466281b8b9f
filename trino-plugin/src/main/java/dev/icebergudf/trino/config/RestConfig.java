package dev.icebergudf.trino.config;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The {@code iceberg.rest-catalog.*} settings, named as in Trino's Iceberg connector.
 *
 * @param clientProperties the same settings as Iceberg's own catalog properties
 * @param perUser whether each user reads the catalog with a token of their own
 * @param nestedNamespaces whether a dot in a schema's name separates levels
 */
public record RestConfig(
    Map<String, String> clientProperties, boolean perUser, boolean nestedNamespaces) {
  private static final String PREFIX = "iceberg.rest-catalog.";
  private static final String OAUTH2 = PREFIX + "oauth2.";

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
    settings.take(PREFIX + "http-headers").ifPresent(headers -> addHeaders(headers, client));

    boolean oauth2 =
        settings.takeChoice(PREFIX + "security", "NONE", "OAUTH2").orElse("NONE").equals("OAUTH2");
    Map<String, String> oauth2Properties = oauth2Properties(settings);
    checkArgument(
        oauth2 || oauth2Properties.isEmpty(), "%s* needs %ssecurity=OAUTH2", OAUTH2, PREFIX);
    checkArgument(
        !oauth2
            || oauth2Properties.containsKey("credential")
            || oauth2Properties.containsKey("token"),
        "%ssecurity=OAUTH2 needs %scredential or %stoken",
        PREFIX,
        OAUTH2,
        OAUTH2);
    client.put("rest.auth.type", oauth2 ? "oauth2" : "none");
    client.putAll(oauth2Properties);

    // The cache keeps users apart, and matches names in any letter case, whatever these say.
    settings.takeMillis(PREFIX + "session-timeout");
    settings.takeBoolean(PREFIX + "case-insensitive-name-matching");
    return new RestConfig(
        Map.copyOf(client),
        settings.takeChoice(PREFIX + "session", "NONE", "USER").orElse("NONE").equals("USER"),
        settings.takeBoolean(PREFIX + "nested-namespace-enabled").orElse(true));
  }

  private static Map<String, String> oauth2Properties(Settings settings) {
    Map<String, String> client = new HashMap<>();
    for (String name : List.of("credential", "token", "scope")) {
      copy(settings.take(OAUTH2 + name), client, name);
    }
    copy(settings.take(OAUTH2 + "server-uri"), client, "oauth2-server-uri");
    for (String name : List.of("token-refresh-enabled", "token-exchange-enabled")) {
      copy(settings.takeBoolean(OAUTH2 + name), client, name);
    }
    return client;
  }

  private static void addHeaders(String headers, Map<String, String> client) {
    for (String header : Splitter.on(',').trimResults().omitEmptyStrings().split(headers)) {
      List<String> parts = Splitter.on(':').limit(2).trimResults().splitToList(header);
      checkArgument(
          parts.size() == 2, "%shttp-headers must look like 'Name: value, Name: value'", PREFIX);
      client.put("header." + parts.getFirst(), parts.getLast());
    }
  }

  private static void copy(Optional<?> value, Map<String, String> client, String key) {
    value.ifPresent(present -> client.put(key, present.toString()));
  }

  /** Leaves out the client's properties, which hold secrets. */
  @Override
  public String toString() {
    return "RestConfig[uri=" + clientProperties.get("uri") + "]";
  }
}
