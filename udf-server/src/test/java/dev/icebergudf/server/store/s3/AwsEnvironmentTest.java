package dev.icebergudf.server.store.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.icebergudf.server.TestStore;
import dev.icebergudf.testing.FakeS3;
import dev.icebergudf.testing.SelfSignedKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the SDK takes from the environment and from profiles, seen in a process of its own. */
@Tag("slow")
@Timeout(180)
class AwsEnvironmentTest {
  @TempDir private Path folder;

  private final Map<String, String> environment = new HashMap<>();
  private final List<String> jvmOptions = new ArrayList<>();

  /** Each service that got a request, with the access key that signed it. */
  private final Set<String> signers = ConcurrentHashMap.newKeySet();

  private FakeS3 s3;

  @BeforeEach
  void setUp() throws IOException {
    s3 = new FakeS3();
    s3.guard(
        exchange -> {
          String signature = exchange.getRequestHeaders().getFirst("Authorization");
          signers.add(
              signature.replaceFirst(".*Credential=(.+?)/.*/(\\w+)/aws4_request.*", "$2 $1"));
          return OptionalInt.empty();
        });
  }

  @AfterEach
  void stop() {
    s3.close();
  }

  @Test
  void requestsToS3AndToStsGoThroughHttpsProxy() throws Exception {
    SelfSignedKey key = SelfSignedKey.create(folder.resolve("key.p12"));
    jvmOptions.add("-Djavax.net.ssl.trustStore=" + key.keystore());
    jvmOptions.add("-Djavax.net.ssl.trustStorePassword=" + SelfSignedKey.PASSWORD);
    try (FakeProxy proxy = new FakeProxy("ci:p@ss", key.context(), s3.port())) {
      environment.put("HTTPS_PROXY", "http://ci:p%40ss@127.0.0.1:" + proxy.port());

      // The bucket has no TLS of its own, so only the proxy leads to it.
      copyToS3(
          "https://127.0.0.1:" + s3.port(),
          """
          role_arn = arn:aws:iam::123456789012:role/ci
          source_profile = user
          [profile user]
          aws_access_key_id = user-key
          aws_secret_access_key = user-secret
          """);

      assertThat(proxy.tunnels()).containsOnly("CONNECT 127.0.0.1:" + s3.port() + " HTTP/1.1");
    }
    assertThat(signers).containsOnly("sts user-key", "s3 role-key");
  }

  @Test
  void aProfileOfAwsLoginSignsWithItsSession() throws Exception {
    String session = "arn:aws:iam::123456789012:user/ann";
    Files.writeString(
        folder.resolve(Hashing.sha256().hashString(session, UTF_8) + ".json"),
        """
        {"clientId": "client", "dpopKey": "unused", "refreshToken": "unused", "accessToken": {
          "accessKeyId": "login-key", "secretAccessKey": "login-secret", "sessionToken": "token",
          "accountId": "123456789012", "expiresAt": "2999-01-01T00:00:00Z"}}
        """);
    environment.put("AWS_LOGIN_CACHE_DIRECTORY", folder.toString());

    copyToS3("http://127.0.0.1:" + s3.port(), "login_session = " + session);

    assertThat(signers).containsOnly("s3 login-key");
  }

  /** Copies the first store to the second, in the process that a test starts. */
  public static void main(String[] stores) throws IOException {
    System.out.print(
        new TestStore(stores[0]).copyTo(new TestStore(stores[1])).copied() + " copied");
  }

  /** The process has no other environment, and every service of AWS is at the given endpoint. */
  private void copyToS3(String endpoint, String profile) throws Exception {
    TestStore local = TestStore.in(folder);
    local.put("x", "n.f");
    Path config =
        Files.writeString(folder.resolve("config"), "[default]\nregion = us-east-1\n" + profile);
    environment.putAll(
        Map.of(
            "AWS_ENDPOINT_URL",
            endpoint,
            "AWS_REGION",
            "us-east-1",
            "AWS_EC2_METADATA_DISABLED",
            "true",
            "AWS_CONFIG_FILE",
            config.toString(),
            "AWS_SHARED_CREDENTIALS_FILE",
            folder.resolve("no-credentials").toString()));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(AwsEnvironmentTest.class.getName(), local.location(), FakeS3.STORE));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);

    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output).isEqualTo("1 copied");
  }
}
