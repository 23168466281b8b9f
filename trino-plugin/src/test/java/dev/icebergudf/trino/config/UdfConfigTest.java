package dev.icebergudf.trino.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UdfConfigTest {
  private static final String URI = "http://127.0.0.1:8181";

  @Test
  void needsOnlyTheUri() {
    UdfConfig config = config(Map.of());
    assertThat(config.inline()).isTrue();
    assertThat(config.tableCatalog()).isEmpty();
    assertThat(config.resolution().dialects()).containsExactly("trino");
    assertThat(config.rest().perUser()).isFalse();
    assertThat(config.rest().nestedNamespaces()).isTrue();
    assertThat(config.rest().clientProperties())
        .isEqualTo(Map.of("uri", URI, "rest.auth.type", "none"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> UdfConfig.from(Map.of()))
        .withMessage("iceberg.rest-catalog.uri is required");
  }

  @Test
  void readsItsOwnSettingsWithStraySpaces() {
    UdfConfig config =
        config(
            Map.of(
                "iceberg-udf.table-catalog", "Lake ",
                "iceberg-udf.inline", "FALSE ",
                "iceberg-udf.cache-ttl", "2m",
                "iceberg-udf.dialects", "trino, ansi"));
    assertThat(config.tableCatalog()).contains("lake");
    assertThat(config.inline()).isFalse();
    assertThat(config.cache().ttl()).isEqualTo(Duration.ofMinutes(2));
    assertThat(config.resolution().dialects()).containsExactly("trino", "ansi");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          prefix                        | a/b               | prefix                            | a/b
          warehouse                     | s3://w            | warehouse                         | s3://w
          connection-timeout            | 1.5s              | rest.client.connection-timeout-ms | 1500
          socket-timeout                | 1m                | rest.client.socket-timeout-ms     | 60000
          http-headers                  | A: 1, X-Via: a:b  | header.X-Via                      | a:b
          oauth2.credential             | id:secret         | credential                        | id:secret
          oauth2.scope                  | read              | scope                             | read
          oauth2.server-uri             | http://127.0.0.1  | oauth2-server-uri                 | http://127.0.0.1
          oauth2.token-refresh-enabled  | False             | token-refresh-enabled             | false
          oauth2.token-exchange-enabled | false             | token-exchange-enabled            | false
          """)
  void mapsTheIcebergConnectorsNames(String name, String value, String key, String expected) {
    UdfConfig config =
        config(
            Map.of(
                "iceberg.rest-catalog.security",
                "oauth2",
                "iceberg.rest-catalog.oauth2.token",
                "hush",
                "iceberg.rest-catalog." + name,
                value));
    assertThat(config.rest().clientProperties())
        .containsEntry(key, expected)
        .containsEntry("rest.auth.type", "oauth2");
    assertThat(config.toString()).doesNotContain("hush");
  }

  @ParameterizedTest
  @CsvSource({
    "iceberg-udf.cache_ttl, hush, iceberg-udf.cache_ttl",
    "iceberg-udf.cache-ttl, soon, cache-ttl",
    "iceberg-udf.inline, yes, iceberg-udf.inline=yes",
    "iceberg.rest-catalog.vended-credentials-enabled, true, vended-credentials-enabled",
    "iceberg.rest-catalog.security, SIGV4, security=SIGV4 is not supported",
    "iceberg.rest-catalog.security, OAUTH2, oauth2.credential",
    "iceberg.rest-catalog.oauth2.token, hush, security=OAUTH2",
    "iceberg.rest-catalog.session, GROUP, session=GROUP",
    "iceberg.rest-catalog.socket-timeout, 10, socket-timeout=10",
    "iceberg.rest-catalog.http-headers, Authorization hush, http-headers"
  })
  void refusesABadSettingByName(String key, String value, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> config(Map.of(key, value)))
        .withMessageContaining(message)
        .withMessageNotContaining("hush");
  }

  private static UdfConfig config(Map<String, String> settings) {
    Map<String, String> properties = new HashMap<>(settings);
    properties.put("iceberg.rest-catalog.uri", URI);
    return UdfConfig.from(properties);
  }
}
