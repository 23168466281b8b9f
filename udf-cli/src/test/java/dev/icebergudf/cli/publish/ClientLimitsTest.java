package dev.icebergudf.cli.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionCatalog;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.rest.RestFunctionCatalog;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.server.rules.ClientLimits;
import dev.icebergudf.server.store.folder.FolderStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Old versions never block a publish, and whatever publishes can be loaded. */
class ClientLimitsTest {
  private static final FunctionIdentifier FUNCTION = FunctionIdentifier.parse("n.f");
  private static final int MIB = 1024 * 1024;

  private Workspace workspace;
  private String template;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    workspace.write("n/f.yaml", Workspace.scalar("{trino: BODY}"));
    template = FunctionMetadataParser.toJson(Sources.read(workspace.sources()).get(0).metadata());
  }

  @Test
  void oldVersionsMakeRoomAndCanStillBeRestored() throws IOException {
    for (int version = 1; version <= 3; version++) {
      publish(withBody(version + " ".repeat(3 * MIB / 2)));
    }

    assertThat(versionIds()).containsExactly(2, 3);
    Instant first = workspace.history("n.f").changes().get(0).time();
    new Timeline(FolderStore.open(workspace.store()), FUNCTION)
        .restore(first, WriteOptions.SCRATCH);
    assertThat(Workspace.body(load()).strip()).isEqualTo("1");
    assertThat(versionIds()).containsExactly(3, 4);
  }

  @Test
  void aVersionThatNeedsAllTheRoomGetsIt() throws IOException {
    publish(withBody("1" + " ".repeat(MIB)));
    publish(withBody("2" + " ".repeat(16 * MIB - 20_000)));

    assertThat(versionIds()).containsExactly(2);
    assertThat(Workspace.body(load()).strip()).isEqualTo("2");
  }

  @Test
  void refusesMetadataWhoseReplyWouldBePastAClientsLimit() {
    FunctionMetadata largest = withBody("1" + " ".repeat(16 * MIB - template.length()));
    FunctionMetadata deepest =
        FunctionMetadataParser.fromJson(
            "{\"x\":" + "[".repeat(399) + "]".repeat(399) + "," + template.substring(1));

    assertThatThrownBy(() -> publish(largest)).hasMessageContaining("limit of 16 MiB");
    assertThatThrownBy(() -> publish(deepest)).hasMessageContaining("nesting depth");
  }

  @Test
  void refusesANameThatNoClientCouldAskFor() {
    for (String name : List.of(".", "..", "a\u001fb")) {
      assertThatThrownBy(() -> workspace.publishNamed(name))
          .hasMessageContaining("no URL can hold");
    }
    assertThatThrownBy(() -> workspace.publishNamed("é".repeat(700)))
        .hasMessageContaining("at most 8192 characters");
    assertThat(ClientLimits.breach(new FunctionIdentifier(Collections.nCopies(101, "n"), "f")))
        .contains("a namespace may have at most 100 levels");
  }

  private FunctionMetadata withBody(String sql) {
    return FunctionMetadataParser.fromJson(template.replace("BODY", sql));
  }

  private void publish(FunctionMetadata metadata) throws IOException {
    workspace.publishAs(List.of(FUNCTION), Path.of("f.json"), metadata);
  }

  private List<Integer> versionIds() throws IOException {
    return workspace.current("n.f").definitions().get(0).versions().stream()
        .map(DefinitionVersion::versionId)
        .toList();
  }

  private FunctionMetadata load() throws IOException {
    try (FunctionServer server =
            FunctionServer.start(workspace.store(), ServerOptions.loopback(0));
        FunctionCatalog client =
            RestFunctionCatalog.create(Map.of("uri", server.uri().toString()))) {
      return client.loadFunction(FUNCTION).metadata();
    }
  }
}
