package dev.icebergudf.server.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Servers that answer as S3's look-alikes are reported to, or as S3 does for another region. */
@Timeout(120)
class S3QuirksTest {
  private static final String PROBE = ".conditional-write-check";

  private FakeS3 s3;
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    s3 = new FakeS3();
    workspace = new Workspace(folder, FakeS3.STORE);
    workspace.write("n/f.yaml", Workspace.scalar("x"));
  }

  @AfterEach
  void stop() {
    s3.close();
  }

  @Test
  void aServerThatMatchesOnlyUnquotedEtagsStillLosesNoUpdate() throws IOException {
    s3.rewrite("If-Match", etag -> Optional.of('"' + etag + '"'));
    workspace.publish().succeeded();
    Workspace rival = new Workspace(workspace.root().resolve("rival"), FakeS3.STORE);
    rival.write("n/g.yaml", Workspace.scalar("x"));
    s3.inject(
        (method, key, carryOut) -> {
          if (method.equals("PUT") && key.equals(Layout.ROOT_FILE)) {
            s3.heal();
            rival.publish().succeeded();
          }
          return carryOut.getAsInt();
        });

    workspace.publishScalar("n/f.yaml", "x + 1");

    assertThat(workspace.names()).containsExactly("n.f", "n.g");
    assertThat(workspace.body("n.f")).isEqualTo("x + 1");
  }

  @Test
  void aServerThatMatchesNoEtagIsRefusedAndNoOtherWriterIsBlamed() {
    s3.rewrite("If-Match", etag -> Optional.of("none"));

    assertThat(workspace.publish().failed())
        .contains("refuses If-Match with an object's own ETag", "No function")
        .doesNotContain("Other writers");
    assertThat(s3.objects()).containsOnlyKeys(PROBE);
  }

  @Test
  void aRootThatIsSentAgainUnchangedIsNoNewState() throws IOException {
    workspace.publish().succeeded();
    s3.ignore("If-None-Match");

    try (FunctionStore store = StoreLocation.parse(FakeS3.STORE).open()) {
      Contents first = store.contents();
      assertThat(store.contents()).isSameAs(first);
    }
  }

  /** Under KMS, the same bytes get a new ETag each time that a writer probes. */
  @Test
  void aProbeThatLosesToOthersIsTriedAgain() {
    AtomicInteger writes = new AtomicInteger();
    s3.objects().put(PROBE, "0");
    s3.inject(
        (method, key, carryOut) -> {
          if (method.equals("PUT") && key.equals(PROBE) && writes.incrementAndGet() <= 5) {
            s3.objects().put(PROBE, writes.toString());
          }
          return carryOut.getAsInt();
        });

    assertThat(workspace.publish().succeeded()).contains("1 created");
  }

  @Test
  void aBodyIsSentPlainWithItsMd5() {
    List<String> digests = new CopyOnWriteArrayList<>();
    s3.guard(
        exchange -> {
          Headers headers = exchange.getRequestHeaders();
          if (!exchange.getRequestMethod().equals("PUT")) {
            return OptionalInt.empty();
          }
          digests.add(headers.getFirst("Content-MD5"));
          boolean plain =
              !headers.getFirst("x-amz-content-sha256").startsWith("STREAMING")
                  && headers.keySet().stream()
                      .noneMatch(
                          name -> name.matches("(?i)content-encoding|.*trailer|.*checksum.*"));
          return plain ? OptionalInt.empty() : OptionalInt.of(501);
        });

    workspace.publish().succeeded();

    // The first is that of the probe, an empty object in JSON.
    assertThat(digests).startsWith("ioBVTJHZ/KisuC8CPeAvEQ==").doesNotContainNull();
  }

  @Test
  void aCopyFollowsABucketToItsOwnRegion() throws IOException {
    Workspace local = new Workspace(workspace.root());
    Workspace back = new Workspace(workspace.root().resolve("back"));
    local.publish().succeeded();
    AtomicInteger redirects = new AtomicInteger();
    s3.guard(
        exchange -> {
          if (exchange.getRequestHeaders().getFirst("Authorization").contains("/eu-west-1/s3/")) {
            return OptionalInt.empty();
          }
          redirects.incrementAndGet();
          exchange.getResponseHeaders().add("x-amz-bucket-region", "eu-west-1");
          return OptionalInt.of(301);
        });

    Workspace.run("copy", local.location(), workspace.location()).succeeded();
    Workspace.run("copy", workspace.location(), back.location()).succeeded();

    assertThat(back.history("n.f")).isEqualTo(local.history("n.f"));
    assertThat(redirects).as("one for each command").hasValue(2);
  }
}
