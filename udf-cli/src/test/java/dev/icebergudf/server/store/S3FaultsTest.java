package dev.icebergudf.server.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A writer against an S3 server that fails at the worst moment. */
@Timeout(120)
class S3FaultsTest {
  private FakeS3 s3;
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    s3 = new FakeS3();
    workspace = new Workspace(folder, FakeS3.STORE);
    workspace.write("n/f.yaml", Workspace.scalar("x"));
    workspace.write("n/g.yaml", Workspace.scalar("x"));
  }

  @AfterEach
  void stop() {
    s3.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"If-Match", "If-None-Match"})
  void refusesAServerThatIgnoresACondition(String header) {
    s3.ignore(header);

    // The second finds the probe that the first left.
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(workspace.publish().failed()).contains("ignores " + header + ",", "No function");
    }
    assertThat(s3.objects()).containsOnlyKeys(".conditional-write-check");
  }

  @Test
  void aFailedUploadChangesNothing() throws IOException {
    s3.inject((method, key, carryOut) -> key.startsWith("ns-n/fn-g/") ? 403 : carryOut.getAsInt());

    assertThat(workspace.publish().failed())
        .contains(
            "Cannot write s3://bucket/udf/ns-n/fn-g/",
            "HTTP 403 Refused",
            "No function in s3://bucket/udf has changed");
    assertThat(workspace.names()).isEmpty();
    s3.heal();
    assertThat(workspace.publish().succeeded()).contains("2 created");
  }

  @Test
  void aSwapWhoseReplyIsLostIsNotMadeTwice() throws IOException {
    publishThreeVersions();
    atNextSwap(
        carryOut -> {
          assertThat(carryOut.getAsInt()).isEqualTo(200);
          return 0;
        });

    workspace.onStore("rollback", "n.f").succeeded();

    assertThat(workspace.body("n.f")).isEqualTo("x + 2");
    assertThat(workspace.history("n.f").changes()).hasSize(4);
  }

  @Test
  void notEvenWhenAnotherWriterHasFollowedIt() throws IOException {
    publishThreeVersions();
    workspace.write("n/f.yaml", Workspace.scalar("x + 4"));
    atNextSwap(
        carryOut -> {
          assertThat(carryOut.getAsInt()).isEqualTo(200);
          workspace.publish().succeeded();
          return 500;
        });

    workspace.onStore("rollback", "n.f").succeeded();

    assertThat(workspace.body("n.f")).isEqualTo("x + 4");
    assertThat(workspace.history("n.f").changes()).hasSize(5);
  }

  @Test
  void aSwapThatIsNeverConfirmedSaysSo() {
    workspace.publish().succeeded();
    s3.inject((method, key, carryOut) -> isSwap(method, key) ? 0 : carryOut.getAsInt());

    assertThat(workspace.onStore("drop", "n.f").failed())
        .contains("Cannot write", "was not confirmed", "history tells which");
  }

  @Test
  void aConflictIsTriedAgain() throws IOException {
    workspace.publish().succeeded();
    atNextSwap(carryOut -> 409);

    workspace.onStore("drop", "n.f").succeeded();

    assertThat(workspace.names()).containsExactly("n.g");
  }

  @Test
  void aLostRaceRedoesOnlyWhatTheWinnerChanged() throws IOException {
    workspace.publish().succeeded();
    Workspace rival = new Workspace(workspace.root().resolve("rival"), FakeS3.STORE);
    rival.write("n/f.yaml", Workspace.scalar("x + 1"));
    workspace.write("n/f.yaml", Workspace.scalar("x + 2"));
    workspace.write("n/g.yaml", Workspace.scalar("x + 2"));
    atNextSwap(
        carryOut -> {
          rival.publish().succeeded();
          return carryOut.getAsInt();
        });

    assertThat(workspace.publish().succeeded()).contains("version 2 -> 3", "2 updated");

    assertThat(workspace.history("n.f").changes()).hasSize(3);
    assertThat(workspace.body("n.f")).isEqualTo("x + 2");
    assertThat(workspace.body("n.g")).isEqualTo("x + 2");
    assertThat(s3.objects().keySet()).filteredOn(key -> key.contains("fn-g")).hasSize(4);
  }

  @Test
  void aPublishThatChangesNothingWritesNothing() {
    workspace.publish().succeeded();
    s3.requests().clear();

    workspace.publish().succeeded();

    assertThat(s3.requests()).isNotEmpty().allMatch(request -> request.startsWith("GET "));
  }

  @Test
  void aRootThatIsLostDamagedOrLaterIsNeverWrittenOver() {
    workspace.publish().succeeded();
    String intact = s3.objects().remove(Layout.ROOT_FILE);
    s3.requests().clear();

    assertThat(workspace.publish().failed()).contains("s3://bucket/udf is not a store");
    for (String damage :
        List.of("", intact.substring(0, 50), intact.replace("00001-", "../00001-"))) {
      s3.objects().put(Layout.ROOT_FILE, damage);
      assertThat(workspace.publish().failed()).contains(Layout.ROOT_FILE + " is damaged");
    }
    s3.objects().put(Layout.ROOT_FILE, "{\"format-version\": 4}");
    assertThat(workspace.publish().failed()).contains("has format version 4", "upgrade");
    assertThat(s3.requests()).allMatch(request -> request.startsWith("GET "));
  }

  private void publishThreeVersions() throws IOException {
    for (int version = 1; version <= 3; version++) {
      workspace.publishScalar("n/f.yaml", "x + " + version);
    }
  }

  private void atNextSwap(Function<IntSupplier, Integer> fault) {
    s3.inject(
        (method, key, carryOut) -> {
          if (!isSwap(method, key)) {
            return carryOut.getAsInt();
          }
          s3.heal();
          return fault.apply(carryOut);
        });
  }

  private static boolean isSwap(String method, String key) {
    return method.equals("PUT") && key.equals(Layout.ROOT_FILE);
  }
}
