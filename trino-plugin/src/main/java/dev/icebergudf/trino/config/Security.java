package dev.icebergudf.trino.config;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.icebergudf.trino.config.RestConfig.PREFIX;
import static dev.icebergudf.trino.config.Settings.copy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the Iceberg connector's settings for authentication into Iceberg's own, as it does. */
final class Security {
  private static final String OAUTH2 = PREFIX + "oauth2.";
  private static final String GOOGLE_KEY = PREFIX + "google-json-key";
  private static final String AUTH_TYPE = "rest.auth.type";

  /** The Iceberg connector's class that assumes a role. Its properties follow this key. */
  private static final String PROVIDER = "client.credentials-provider";

  private Security() {}

  static Map<String, String> clientProperties(Settings settings) {
    String security =
        settings
            .takeChoice(PREFIX + "security", "NONE", "OAUTH2", "SIGV4", "GOOGLE")
            .orElse("NONE");
    // Trino 476 asks for SigV4 with this setting, which may go with OAUTH2.
    boolean signs =
        settings.takeBoolean(PREFIX + "sigv4-enabled").orElse(false) || security.equals("SIGV4");
    Map<String, String> client = oauth2(settings, security.equals("OAUTH2"));
    Map<String, String> google = google(settings);
    Map<String, String> sigV4 = sigV4(settings);
    if (security.equals("GOOGLE")) {
      checkArgument(!signs, "%ssigv4-enabled cannot go with security=GOOGLE", PREFIX);
      client.putAll(google);
    }
    if (signs) {
      checkArgument(sigV4.containsKey("rest.signing-region"), "SigV4 needs s3.region");
      client.putAll(sigV4);
    }
    return client;
  }

  private static Map<String, String> oauth2(Settings settings, boolean chosen) {
    Map<String, String> client = new HashMap<>();
    for (String name : List.of("credential", "token", "scope")) {
      copy(settings.take(OAUTH2 + name), client, name);
    }
    copy(settings.take(OAUTH2 + "server-uri"), client, "oauth2-server-uri");
    for (String name : List.of("token-refresh-enabled", "token-exchange-enabled")) {
      copy(settings.takeBoolean(OAUTH2 + name), client, name);
    }
    checkArgument(chosen || client.isEmpty(), "%s* needs %ssecurity=OAUTH2", OAUTH2, PREFIX);
    checkArgument(
        !chosen || client.containsKey("credential") || client.containsKey("token"),
        "%ssecurity=OAUTH2 needs %scredential or %stoken",
        PREFIX,
        OAUTH2,
        OAUTH2);
    client.put(AUTH_TYPE, chosen ? "oauth2" : "none");
    return client;
  }

  private static Map<String, String> google(Settings settings) {
    Map<String, String> client = new HashMap<>(Map.of(AUTH_TYPE, "google"));
    copy(settings.take(PREFIX + "google-project-id"), client, "header.x-goog-user-project");
    Optional<String> key = settings.take(GOOGLE_KEY);
    Optional<String> file = settings.take(GOOGLE_KEY + "-file-path");
    checkArgument(
        key.isEmpty() || file.isEmpty(), "%s cannot go with %s-file-path", GOOGLE_KEY, GOOGLE_KEY);
    // From Trino 484 this setting is the file system's alone, so the catalog's own come first.
    Optional<String> sharedFile =
        settings.take("gcs.json-key-file-path").filter(unused -> key.isEmpty());
    copy(key, client, "gcp.auth.credentials-json");
    copy(file.or(() -> sharedFile), client, "gcp.auth.credentials-path");
    return client;
  }

  private static Map<String, String> sigV4(Settings settings) {
    Map<String, String> client = new HashMap<>(Map.of(AUTH_TYPE, "sigv4"));
    client.put("rest.signing-name", settings.take(PREFIX + "signing-name").orElse("execute-api"));
    Optional<String> region = settings.take("s3.region");
    Optional<String> keyId = settings.take("s3.aws-access-key");
    Optional<String> secret = settings.take("s3.aws-secret-key");
    checkArgument(
        keyId.isPresent() == secret.isPresent(),
        "s3.aws-access-key and s3.aws-secret-key go together");
    copy(region, client, "rest.signing-region");

    Map<String, String> role = new HashMap<>();
    copy(settings.take("s3.iam-role"), role, "aws_iam_role");
    copy(settings.take("s3.external-id"), role, "aws_external_id");
    copy(settings.take("s3.sts.region"), role, "aws_sts_region");
    copy(settings.take("s3.sts.endpoint"), role, "aws_sts_endpoint");
    if (role.containsKey("aws_iam_role")) {
      copy(region, role, "aws_sts_signer_region");
      copy(keyId, role, "aws_sts_access_key_id");
      copy(secret, role, "aws_sts_secret_access_key");
      client.put(PROVIDER, "io.trino.plugin.iceberg.catalog.rest.SigV4AwsCredentialProvider");
      role.forEach((key, value) -> client.put(PROVIDER + "." + key, value));
    } else {
      copy(keyId, client, "rest.access-key-id");
      copy(secret, client, "rest.secret-access-key");
    }
    return client;
  }
}
