package dev.icebergudf.server.http;

import static dev.icebergudf.server.http.Servers.get;
import static dev.icebergudf.server.http.Servers.serve;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.icebergudf.server.TestStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder that holds no function gets 503, which makes engines keep what they have. */
class EmptyFolderTest {
  private static final String FUNCTION = "/v1/namespaces/n/functions/f";

  @AutoClose private final CapturedLog log = new CapturedLog();
  private TestStore store;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    store = TestStore.in(folder);
  }

  /** The folder is left as a bare mount point, or with these of its files. */
  @ParameterizedTest
  @ValueSource(strings = {"", ".lock .stamp", "iceberg-udf-store.json .lock .stamp"})
  void aFolderThatLosesItsFunctionsIsAnOutageUntilTheyAreBack(String kept) throws Exception {
    store.put("x", "n.f");
    Path volume = store.folder().resolveSibling("volume");
    Path left = store.folder().resolveSibling("left");
    try (FunctionServer server = serve(store, Duration.ofHours(1))) {
      assertThat(get(server, FUNCTION)).startsWith("200");

      Files.move(store.folder(), volume);
      Files.createDirectory(store.folder());
      for (String file : Splitter.on(' ').omitEmptyStrings().split(kept)) {
        Files.copy(volume.resolve(file), store.folder().resolve(file));
      }

      assertUnavailable(server);
      try (FunctionServer restarted = serve(store, Duration.ofHours(1))) {
        assertUnavailable(restarted);
      }

      Files.move(store.folder(), left);
      Files.move(volume, store.folder());

      assertThat(get(server, "/health")).startsWith("200");
      assertThat(get(server, FUNCTION)).startsWith("200");
    }
  }

  @Test
  void aServerMayStartBeforeTheFirstPublish() throws Exception {
    Files.createDirectory(store.folder());
    try (FunctionServer server = serve(store, Duration.ZERO)) {
      assertThat(log.text()).contains("is empty", "not mounted");
      assertUnavailable(server);

      store.put("x", "n.f");

      assertThat(get(server, FUNCTION)).startsWith("200");
    }
  }

  @Test
  void aStoreWhoseFunctionsAreAllDroppedIsHealthy() throws Exception {
    store.put("x", "n.f");
    store.drop("n.f");
    try (FunctionServer server = serve(store, Duration.ZERO)) {
      assertThat(get(server, "/health")).startsWith("200");
      assertThat(get(server, FUNCTION)).startsWith("404");
    }
  }

  private static void assertUnavailable(FunctionServer server) throws Exception {
    for (String path :
        List.of("/health", "/v1/namespaces", "/v1/namespaces/n/functions", FUNCTION)) {
      assertThat(get(server, path)).as(path).startsWith("503");
    }
    assertThat(get(server, "/metrics")).contains("iceberg_udf_store_up 0.0");
  }
}
