package dev.icebergudf.server.store.s3;

import static dev.icebergudf.server.TestStore.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.TestStore;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.testing.FakeS3;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A store on a server that fails at the worst moment, or has the quirks of S3's look-alikes. */
@Timeout(120)
class S3StoreTest {
  private static final String PROBE = ".conditional-write-check";
  private static final FunctionMetadata FIRST = TestStore.scalar("x");

  private FakeS3 s3;
  private final TestStore store = new TestStore(FakeS3.STORE);

  @BeforeEach
  void start() throws IOException {
    s3 = new FakeS3();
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
      assertThat(failureOf(this::publish)).contains("ignores " + header + ",", "No function");
    }
    assertThat(s3.objects()).containsOnlyKeys(PROBE);
  }

  @Test
  void aFailedUploadChangesNothing() throws IOException {
    s3.inject((method, key, carryOut) -> key.startsWith("ns-n/fn-g/") ? 403 : carryOut.getAsInt());

    assertThat(failureOf(this::publish))
        .contains(
            "Cannot write s3://bucket/udf/ns-n/fn-g/",
            "HTTP 403 Refused",
            "No function in s3://bucket/udf has changed");
    assertThat(store.names()).isEmpty();
    s3.heal();
    publish();
    assertThat(store.names()).containsExactly("n.f", "n.g");
  }

  @Test
  void aSwapWhoseReplyIsLostIsNotMadeTwice() throws IOException {
    publish();
    atNextSwap(
        carryOut -> {
          assertThat(carryOut.getAsInt()).isEqualTo(200);
          return 0;
        });

    store.drop("n.f");

    assertThat(store.names()).containsExactly("n.g");
    assertThat(store.history("n.f").changes()).hasSize(2);
  }

  @Test
  void aSwapWhoseReplyIsLostIsNotMadeTwiceAfterAnotherWriter() throws IOException {
    publish();
    atNextSwap(
        carryOut -> {
          assertThat(carryOut.getAsInt()).isEqualTo(200);
          store.put("x + 4", "n.f");
          return 500;
        });

    store.drop("n.f");

    assertThat(store.body("n.f")).isEqualTo("x + 4");
    assertThat(store.history("n.f").changes()).hasSize(3);
  }

  @Test
  void aSwapThatIsNeverConfirmedSaysSo() {
    publish();
    s3.inject((method, key, carryOut) -> isSwap(method, key) ? 0 : carryOut.getAsInt());

    assertThat(failureOf(() -> store.drop("n.f")))
        .contains("Cannot write", "was not confirmed", "history tells which");
  }

  @Test
  void aConflictIsTriedAgain() throws IOException {
    publish();
    atNextSwap(carryOut -> 409);

    store.drop("n.f");

    assertThat(store.names()).containsExactly("n.g");
  }

  @Test
  void aLostRaceRedoesOnlyWhatTheWinnerChanged() throws IOException {
    publish();
    atNextSwap(
        carryOut -> {
          store.put("x + 1", "n.f");
          return carryOut.getAsInt();
        });

    store.put("x + 2", "n.f", "n.g");

    assertThat(store.history("n.f").changes()).hasSize(3);
    assertThat(store.body("n.f")).isEqualTo("x + 2");
    assertThat(store.body("n.g")).isEqualTo("x + 2");
    assertThat(s3.objects().keySet()).filteredOn(key -> key.contains("fn-g")).hasSize(4);
  }

  @Test
  void aPublishThatChangesNothingWritesNothing() {
    publish();
    s3.requests().clear();

    publish();

    assertThat(s3.requests()).isNotEmpty().allMatch(request -> request.startsWith("GET "));
  }

  @Test
  void aRootThatIsLostDamagedOrLaterIsNeverWrittenOver() {
    publish();
    String intact = s3.objects().remove(Layout.ROOT_FILE);
    s3.requests().clear();

    assertThat(failureOf(this::publish)).contains("s3://bucket/udf is not a store");
    for (String damage :
        List.of("", intact.substring(0, 50), intact.replace("00001-", "../00001-"))) {
      s3.objects().put(Layout.ROOT_FILE, damage);
      assertThat(failureOf(this::publish)).contains(Layout.ROOT_FILE + " is damaged");
    }
    s3.objects().put(Layout.ROOT_FILE, "{\"format-version\": 4}");
    assertThat(failureOf(this::publish)).contains("has format version 4", "upgrade");
    assertThat(s3.requests()).allMatch(request -> request.startsWith("GET "));
  }

  @Test
  void aServerThatMatchesOnlyUnquotedEtagsStillLosesNoUpdate() throws IOException {
    s3.rewrite("If-Match", etag -> Optional.of('"' + etag + '"'));
    publish();
    atNextSwap(
        carryOut -> {
          store.put("x", "n.rival");
          return carryOut.getAsInt();
        });

    store.put("x + 1", "n.f");

    assertThat(store.names()).containsExactly("n.f", "n.g", "n.rival");
    assertThat(store.body("n.f")).isEqualTo("x + 1");
  }

  @Test
  void aServerThatMatchesNoEtagIsRefusedAndNoOtherWriterIsBlamed() {
    s3.rewrite("If-Match", etag -> Optional.of("none"));

    assertThat(failureOf(this::publish))
        .contains("refuses If-Match with an object's own ETag", "No function")
        .doesNotContain("Other writers");
    assertThat(s3.objects()).containsOnlyKeys(PROBE);
  }

  @Test
  void aRootThatIsSentAgainUnchangedIsNoNewState() throws IOException {
    publish();
    s3.ignore("If-None-Match");

    try (FunctionStore store = StoreLocation.parse(FakeS3.STORE).open()) {
      Contents first = store.contents();
      assertThat(store.contents()).isSameAs(first);
    }
  }

  /** Under KMS, the same bytes get a new ETag each time that a writer probes. */
  @Test
  void aProbeThatLosesToOthersIsTriedAgain() throws IOException {
    AtomicInteger writes = new AtomicInteger();
    s3.objects().put(PROBE, "0");
    s3.inject(
        (method, key, carryOut) -> {
          if (method.equals("PUT") && key.equals(PROBE) && writes.incrementAndGet() <= 5) {
            s3.objects().put(PROBE, writes.toString());
          }
          return carryOut.getAsInt();
        });

    publish();
    assertThat(store.names()).containsExactly("n.f", "n.g");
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

    publish();

    // The first is that of the probe, an empty object in JSON.
    assertThat(digests).startsWith("ioBVTJHZ/KisuC8CPeAvEQ==").doesNotContainNull();
  }

  @Test
  void aCopyFollowsABucketToItsOwnRegion(@TempDir Path folder) throws IOException {
    TestStore local = TestStore.in(folder);
    TestStore back = TestStore.in(folder.resolve("back"));
    local.put("x", "n.f");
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

    local.copyTo(store);
    store.copyTo(back);

    assertThat(back.history("n.f")).isEqualTo(local.history("n.f"));
    assertThat(redirects).as("one for each copy").hasValue(2);
  }

  private void publish() {
    store.put(FIRST, Stream.of("n.f", "n.g").map(FunctionIdentifier::parse).toList());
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
