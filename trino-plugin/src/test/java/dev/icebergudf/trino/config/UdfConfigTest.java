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
          max-retries                   | 7                 | rest.client.max-retries           | 7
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
    "iceberg.rest-catalog.vended-credential-enabled, true, vended-credential-enabled",
    "iceberg.rest-catalog.view-endpoints-enabled, maybe, view-endpoints-enabled=maybe",
    "iceberg.rest-catalog.security, KERBEROS, security=KERBEROS is not supported",
    "iceberg.rest-catalog.security, SIGV4, needs s3.region",
    "s3.aws-secret-key, hush, go together",
    "iceberg.rest-catalog.security, OAUTH2, oauth2.credential",
    "iceberg.rest-catalog.oauth2.token, hush, security=OAUTH2",
    "iceberg.rest-catalog.max-retries, 0, max-retries=0 is not a whole number of at least 1",
    "iceberg.rest-catalog.case-insensitive-name-matching.cache-max-size, 1MB, cache-max-size=1MB",
    "iceberg.rest-catalog.metrics-reporting-enabled, off, metrics-reporting-enabled=off",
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

  @ParameterizedTest
  @CsvSource({
    "case-insensitive-name-matching.cache-ttl, 1m",
    "case-insensitive-name-matching.cache-max-size, 5000000000",
    "case-insensitive-name-matching.namespace-cache.enabled, false",
    "case-insensitive-name-matching.namespace-cache.max-size, 100",
    "google-json-key-file-path, key.json",
    "google-project-id, p",
    "metrics-reporting-enabled, false",
    "server-assigned-table-location-enabled, true",
    "snapshot-loading-mode, REFS",
    "signing-name, glue",
    "sigv4-enabled, false",
    "vended-credentials-enabled, true",
    "view-endpoints-enabled, false"
  })
  void acceptsWhatDoesNotConcernIt(String name, String value) {
    assertThat(config(Map.of("iceberg.rest-catalog." + name, value)).rest())
        .isEqualTo(config(Map.of()).rest());
  }

  @ParameterizedTest
  @CsvSource({"security, SIGV4", "sigv4-enabled, true"})
  void signsWithTheKeysForS3(String name, String value) {
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "iceberg.rest-catalog." + name,
                value,
                "s3.region",
                "eu-west-1",
                "s3.aws-access-key",
                "id",
                "s3.aws-secret-key",
                "hush"));
    assertThat(config(settings).rest().clientProperties())
        .isEqualTo(
            Map.of(
                "uri", URI,
                "rest.auth.type", "sigv4",
                "rest.signing-name", "execute-api",
                "rest.signing-region", "eu-west-1",
                "rest.access-key-id", "id",
                "rest.secret-access-key", "hush"));

    settings.put("s3.iam-role", "reader");
    assertThat(config(settings).rest().clientProperties())
        .containsEntry("client.credentials-provider.aws_iam_role", "reader")
        .containsEntry("client.credentials-provider.aws_sts_access_key_id", "id")
        .doesNotContainKey("rest.access-key-id");
  }

  @Test
  void mapsGooglesSettings() {
    Map<String, String> settings =
        Map.of(
            "iceberg.rest-catalog.security", "GOOGLE",
            "iceberg.rest-catalog.google-project-id", "p",
            "gcs.json-key-file-path", "key.json");
    assertThat(config(settings).rest().clientProperties())
        .isEqualTo(
            Map.of(
                "uri", URI,
                "rest.auth.type", "google",
                "header.x-goog-user-project", "p",
                "gcp.auth.credentials-path", "key.json"));
  }

  @ParameterizedTest
  @CsvSource({
    "google-json-key-file-path, gcp.auth.credentials-path",
    "google-json-key, gcp.auth.credentials-json"
  })
  void prefersTheCatalogsOwnGoogleKeyToTheFileSystems(String name, String key) {
    Map<String, String> settings =
        Map.of(
            "iceberg.rest-catalog.security",
            "GOOGLE",
            "iceberg.rest-catalog." + name,
            "own",
            "gcs.json-key-file-path",
            "shared");
    assertThat(config(settings).rest().clientProperties())
        .isEqualTo(Map.of("uri", URI, "rest.auth.type", "google", key, "own"));
  }

  @Test
  void refusesTwoGoogleKeys() {
    Map<String, String> settings =
        Map.of(
            "iceberg.rest-catalog.google-json-key", "hush",
            "iceberg.rest-catalog.google-json-key-file-path", "key.json");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> config(settings))
        .withMessageContaining("cannot go with iceberg.rest-catalog.google-json-key-file-path")
        .withMessageNotContaining("hush");
  }

  @Test
  void passesOnTheClientsOwnProperties() {
    assertThat(
            config(Map.of("iceberg-udf.client.rest.auth.type", "com.example.Auth"))
                .rest()
                .clientProperties())
        .isEqualTo(Map.of("uri", URI, "rest.auth.type", "com.example.Auth"));
  }

  private static UdfConfig config(Map<String, String> settings) {
    Map<String, String> properties = new HashMap<>(settings);
    properties.put("iceberg.rest-catalog.uri", URI);
    return UdfConfig.from(properties);
  }
}
