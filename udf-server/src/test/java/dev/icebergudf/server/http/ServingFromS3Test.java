package dev.icebergudf.server.http;

import static dev.icebergudf.server.TestStore.failureOf;
import static dev.icebergudf.server.http.Servers.get;
import static dev.icebergudf.server.http.Servers.serve;
import static dev.icebergudf.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.server.TestStore;
import dev.icebergudf.testing.FakeS3;
import dev.icebergudf.testing.S3Server;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ServingFromS3Test {
  private static final String FUNCTIONS = "/v1/namespaces/n/functions";

  @TempDir private Path folder;

  @AutoClose private final CapturedLog log = new CapturedLog();

  @Test
  void answersAsItDoesFromAFolder() throws Exception {
    TestStore bucket = TestStore.inMinio();
    TestStore local = TestStore.in(folder);
    local.put("x", "n.f", "n.g", "n.Big", "n.\"a b\"", "n.m.deep.f", "gone.f", "z.f");
    local.drop("gone.f");
    local.copyTo(bucket);

    try (FunctionServer fromS3 = serve(bucket, Duration.ZERO);
        FunctionServer fromFolder = serve(local, Duration.ZERO)) {
      for (String path :
          List.of(
              "",
              "?pageToken=ns-gone&pageSize=1",
              "?parent=n",
              "?parent=n%1Fm",
              "?parent=none",
              "/gone",
              "/gone/functions",
              "/gone/functions/f",
              "/none/functions/f",
              "/n%1Fm/functions",
              "/n/functions",
              "/n/functions?pageToken=&pageSize=2",
              "/n/functions?pageToken=fn-f&pageSize=1",
              "/n/functions/a%20b",
              "/n/functions/big")) {
        assertThat(get(fromS3, "/v1/namespaces" + path))
            .isEqualTo(
                get(fromFolder, "/v1/namespaces" + path)
                    .replace(local.folder().toUri().toString(), bucket.location() + "/"));
      }
    }
  }

  @Test
  void ridesOutAnOutageForTheStatedTime() throws Exception {
    TestStore store = TestStore.inMinio();
    store.put("x + 1", "n.f");
    S3Server s3 = S3Server.use();
    try (FunctionServer patient = serve(store, Duration.ofHours(1));
        FunctionServer strict = serve(store, Duration.ZERO)) {
      assertThat(get(patient, FUNCTIONS + "/f")).contains("x + 1");

      s3.kill();

      eventually(() -> assertThat(get(patient, "/health")).startsWith("200 {\"status\":\"stale\""));
      assertThat(get(patient, FUNCTIONS + "/f")).startsWith("200").contains("x + 1");
      assertThat(get(patient, FUNCTIONS)).startsWith("200").contains("[\"n\",\"f\"]");
      assertThat(get(patient, "/metrics"))
          .contains("iceberg_udf_store_up 0.0")
          .doesNotContain("iceberg_udf_store_age_seconds 0.0\n");
      eventually(() -> assertThat(get(strict, "/health")).startsWith("503"));
      assertThat(get(strict, FUNCTIONS + "/f")).startsWith("503").doesNotContain("s3:");
      assertThat(log.text()).contains("stale, for up to 3600 s", "requests get 503");
      assertThat(failureOf(() -> store.put("x", "n.f")))
          .contains("Cannot read " + store.location());

      s3.start();
      store.put("x + 2", "n.f");

      for (FunctionServer server : List.of(patient, strict)) {
        eventually(() -> assertThat(get(server, FUNCTIONS + "/f")).contains("x + 2"));
        assertThat(get(server, "/health")).isEqualTo("200 {\"status\":\"ok\"}");
      }
      assertThat(log.text()).contains("can be read again");
    }
  }

  @Test
  void fetchesAheadAndAsksForNothingButTheRootAgain() throws Exception {
    try (FakeS3 s3 = new FakeS3()) {
      TestStore store = new TestStore(FakeS3.STORE);
      store.put("x + 1", "n.f");
      s3.requests().clear();
      try (FunctionServer server = serve(store, Duration.ofHours(1))) {
        eventually(() -> assertThat(s3.requests()).anyMatch(request -> request.contains("fn-f")));

        assertThat(get(server, FUNCTIONS)).startsWith("200");
        assertThat(get(server, FUNCTIONS + "/misspelt")).startsWith("404");
        assertThat(get(server, FUNCTIONS + "/f")).startsWith("200");

        assertThat(s3.requests())
            .filteredOn(request -> !request.equals("GET iceberg-udf-store.json"))
            .hasSize(1);
      }
    }
  }

  @Test
  void aFunctionThatS3RefusesIsUnavailableAndNotMissing() throws Exception {
    try (FakeS3 s3 = new FakeS3()) {
      TestStore store = new TestStore(FakeS3.STORE);
      store.put("x", "n.f");
      store.put("x", "n.refused");
      s3.inject((method, key, carryOut) -> key.contains("fn-refused") ? 403 : carryOut.getAsInt());
      try (FunctionServer server = serve(store, Duration.ofHours(1))) {
        assertThat(get(server, FUNCTIONS + "/f")).startsWith("200");
        assertThat(get(server, FUNCTIONS + "/refused")).startsWith("503").doesNotContain("bucket");
      }
    }
  }

  /** A first publish that fails leaves a root with no function. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEmptiedPrefixIsNotServedUntilItIsRestored(boolean withEmptyRoot) throws Exception {
    try (FakeS3 s3 = new FakeS3()) {
      TestStore store = new TestStore(FakeS3.STORE);
      store.put("x", "n.f");
      Map<String, String> objects = Map.copyOf(s3.objects());
      try (FunctionServer server = serve(store, Duration.ofHours(1))) {
        assertThat(get(server, FUNCTIONS + "/f")).startsWith("200");

        s3.objects().clear();
        if (withEmptyRoot) {
          s3.objects().put("iceberg-udf-store.json", "{\"format-version\": 2, \"functions\": []}");
        }

        eventually(() -> assertThat(get(server, "/health")).startsWith("503"));
        assertThat(get(server, FUNCTIONS + "/f")).startsWith("503");
        assertThat(get(server, FUNCTIONS)).startsWith("503");
        assertThatThrownBy(() -> serve(store, Duration.ZERO))
            .hasMessageStartingWith("There is no store at " + FakeS3.STORE);

        s3.objects().putAll(objects);

        eventually(() -> assertThat(get(server, "/health")).isEqualTo("200 {\"status\":\"ok\"}"));
        assertThat(get(server, FUNCTIONS + "/f")).startsWith("200");
      }
    }
  }
}
