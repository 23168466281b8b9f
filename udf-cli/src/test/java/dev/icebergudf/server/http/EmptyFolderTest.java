package dev.icebergudf.server.http;

import static dev.icebergudf.server.http.Servers.get;
import static dev.icebergudf.server.http.Servers.serve;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.icebergudf.cli.Workspace;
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
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  /** The folder is left as a bare mount point, or with these of its files. */
  @ParameterizedTest
  @ValueSource(strings = {"", ".lock .stamp", "iceberg-udf-store.json .lock .stamp"})
  void aFolderThatLosesItsFunctionsIsAnOutageUntilTheyAreBack(String kept) throws Exception {
    workspace.publishScalar("n/f.yaml", "x");
    Path volume = workspace.root().resolve("volume");
    Path left = workspace.root().resolve("left");
    try (FunctionServer server = serve(workspace, Duration.ofHours(1))) {
      assertThat(get(server, FUNCTION)).startsWith("200");

      Files.move(workspace.store(), volume);
      Files.createDirectory(workspace.store());
      for (String file : Splitter.on(' ').omitEmptyStrings().split(kept)) {
        Files.copy(volume.resolve(file), workspace.store().resolve(file));
      }

      assertUnavailable(server);
      try (FunctionServer restarted = serve(workspace, Duration.ofHours(1))) {
        assertUnavailable(restarted);
      }

      Files.move(workspace.store(), left);
      Files.move(volume, workspace.store());

      assertThat(get(server, "/health")).startsWith("200");
      assertThat(get(server, FUNCTION)).startsWith("200");
    }
  }

  @Test
  void aServerMayStartBeforeTheFirstPublish() throws Exception {
    Files.createDirectory(workspace.store());
    try (FunctionServer server = serve(workspace, Duration.ZERO)) {
      assertThat(log.text()).contains("is empty", "not mounted");
      assertUnavailable(server);

      workspace.publishScalar("n/f.yaml", "x");

      assertThat(get(server, FUNCTION)).startsWith("200");
    }
  }

  @Test
  void aStoreWhoseFunctionsAreAllDroppedIsHealthy() throws Exception {
    workspace.publishScalar("n/f.yaml", "x");
    workspace.onStore("drop", "n.f").succeeded();
    try (FunctionServer server = serve(workspace, Duration.ZERO)) {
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
