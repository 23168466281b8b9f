package dev.icebergudf.cli.publish;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.Workspace.Result;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to turn {@code secure} off, for a function that was open and then secure twice. */
class ExposureTest {
  private static final String SECRET = "saffron";

  private Workspace workspace;
  private Instant whileOpen;
  private Instant whileSecure;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    workspace.publishScalar("n/f.yaml", "x");
    whileOpen = workspace.history("n.f").last().time();
    publishSecure("x + length('" + SECRET + "')");
    whileSecure = workspace.history("n.f").last().time();
    publishSecure("x + 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "x + 3", "x + 4"})
  void byPublishing(String sql) throws IOException {
    workspace.write("n/f.yaml", scalar(sql));

    FunctionMetadata exposed = assertNeedsTheFlag(workspace::publish, sql);
    assertThat(exposed.definitions().get(0).currentVersion().versionId()).isEqualTo(4);
    assertThat(workspace.publish().succeeded()).contains("1 unchanged");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void byRollingBack(boolean dropped) throws IOException {
    if (dropped) {
      workspace.onStore("drop", "n.f").succeeded();
    }

    assertNeedsTheFlag(flags -> rollBackTo(whileOpen, flags), "x");
  }

  @Test
  void byPublishingAfterADrop() throws IOException {
    workspace.onStore("drop", "n.f").succeeded();
    workspace.write("n/f.yaml", scalar("x + 3"));

    assertNeedsTheFlag(workspace::publish, "x + 3");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void byPublishingItsOwnMetadataWithEveryVersion(boolean dropped) throws IOException {
    String json =
        FunctionMetadataParser.toJson(
            workspace.current("n.f").toBuilder().setSecure(false).build());
    assertThat(json).contains(SECRET);
    Files.delete(workspace.sources().resolve("n/f.yaml"));
    workspace.write("n/f.json", json);
    if (dropped) {
      workspace.onStore("drop", "n.f").succeeded();
    }

    assertNeedsTheFlag(workspace::publish, "x + 3");
  }

  @Test
  void byRollingBackFromADamagedFile() throws IOException {
    Files.writeString(workspace.currentFile("n.f"), "{");

    assertNeedsTheFlag(flags -> rollBackTo(whileOpen, flags), "x");
  }

  @Test
  void byRollingBackToAnEarlierFunctionOfThatName() throws IOException {
    workspace.onStore("drop", "n.f").succeeded();
    publishSecure("x + 5");

    assertNeedsTheFlag(flags -> rollBackTo(whileOpen, flags), "x");
  }

  /** Returns the metadata that the change first made. */
  private FunctionMetadata assertNeedsTheFlag(Function<Object[], Result> change, String body)
      throws IOException {
    Map<Path, String> before = workspace.storeFiles();
    for (String flag : new String[] {"--dry-run", "--strict", "--message=Open"}) {
      assertThat(change.apply(new Object[] {flag}).failed())
          .contains("n.f would no longer be secure", "--allow-exposure");
    }
    assertThat(workspace.storeFiles()).isEqualTo(before);

    change.apply(new Object[] {"--allow-exposure"}).succeeded();

    FunctionMetadata exposed = workspace.current("n.f");
    assertThat(exposed.secure()).isFalse();
    assertThat(Workspace.body(exposed)).isEqualTo(body);
    assertThat(exposed.definitions()).flatMap(Definition::versions).hasSize(1);
    assertThat(Files.readString(workspace.currentFile("n.f"))).doesNotContain(SECRET);

    // An older file still has the secure version.
    rollBackTo(whileSecure).succeeded();
    assertThat(workspace.current("n.f").secure()).isTrue();
    assertThat(workspace.body("n.f")).contains(SECRET);
    change.apply(new Object[] {"--allow-exposure"}).succeeded();
    assertThat(Files.readString(workspace.currentFile("n.f"))).doesNotContain(SECRET);
    return exposed;
  }

  private Result rollBackTo(Instant time, Object... flags) {
    return workspace.onStore(
        "rollback", "n.f", ObjectArrays.concat((Object) ("--to=" + time), flags));
  }

  private void publishSecure(String sql) throws IOException {
    workspace.write("n/f.yaml", "secure: true\n" + scalar(sql));
    workspace.publish().succeeded();
  }
}
