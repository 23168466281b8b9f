package dev.icebergudf.cli.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.Parallel;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(300)
@ParameterizedClass
@EnumSource
class ConcurrentPublishersTest {
  private final List<Process> processes = new ArrayList<>();
  @Parameter StoreKind kind;
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) throws Exception {
    workspace = kind.workspace(folder);
  }

  @AfterEach
  void stopProcesses() {
    processes.forEach(Process::destroyForcibly);
  }

  @Test
  void racingProcessesLoseNoUpdate() throws Exception {
    List<String> expected = new ArrayList<>();
    for (String label : List.of("a", "b")) {
      start(label, 1, 5);
      for (int round = 1; round <= 5; round++) {
        expected.add(label + round);
      }
    }
    for (Process process : processes) {
      process.getOutputStream().close();
    }
    for (Process process : processes) {
      List<String> output = process.inputReader(UTF_8).lines().toList();
      assertThat(process.waitFor()).as("%s", output).isZero();
    }

    assertHoldsEvery(expected);
  }

  @Test
  void racingThreadsLoseNoUpdate() throws Exception {
    List<String> labels = List.of("a", "b", "c", "d", "e", "f");
    List<Callable<String>> publishers = new ArrayList<>();
    for (String label : labels) {
      Workspace own = new Workspace(workspace.root().resolve(label));
      own.write("n/f0.yaml", Workspace.scalar(label));
      publishers.add(() -> workspace.onStore("publish", own.sources()).succeeded());
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<String> output : threads.invokeAll(publishers)) {
      assertThat(output.get()).contains("n.f0");
    }
    threads.shutdown();

    assertHoldsEvery(labels);
  }

  /** Each waits until all have read the store, unless a lock keeps the others out. */
  @Test
  void onlyOneOfTwoNamesThatCannotStandTogetherGetsIn() throws Exception {
    workspace.publishScalar("n/f.yaml", "x");
    SourceFile source = Sources.read(workspace.sources()).get(0);
    CountDownLatch reviewed = new CountDownLatch(kind == StoreKind.S3 ? 3 : 1);
    Review waitForOthers =
        (edits, stored) -> {
          reviewed.countDown();
          Uninterruptibles.awaitUninterruptibly(reviewed);
        };

    List<Boolean> published =
        Parallel.map(
            List.of("n.vat", "n.VAT", "n.other"),
            name -> {
              SourceFile named =
                  new SourceFile(
                      FunctionIdentifier.parse(name),
                      source.file(),
                      source.metadata(),
                      List.of(),
                      List.of());
              try (FunctionStore store = StoreLocation.parse(workspace.location()).open()) {
                new Publisher(store, Workspace.reviewedBy(waitForOthers, /* dryRun= */ false))
                    .publish(List.of(named));
                return true;
              } catch (InvalidSourcesException e) {
                assertThat(e).hasMessageContaining("differs only in letter case");
                return false;
              }
            });

    assertThat(published).containsExactlyInAnyOrder(true, true, false);
    assertThat(workspace.names())
        .containsExactlyInAnyOrder("n.f", "n.other", published.get(0) ? "n.vat" : "n.VAT");
  }

  @Test
  void aPublisherKilledAmongItsFilesLeavesTheOldStateOrTheNew() throws Exception {
    Path folder = kind.onDisk(workspace).resolve("ns-n/fn-f2");
    killWhen(() -> Stream.of(folder.toFile().list()).anyMatch(f -> f.startsWith("00002-")));
  }

  @Test
  void aPublisherKilledAtItsSwapLeavesTheOldStateOrTheNew() throws Exception {
    try (FunctionStore store = StoreLocation.parse(workspace.location()).openOrNew()) {
      FunctionIdentifier first = FunctionIdentifier.parse("n.f0");
      killWhen(() -> !store.contents().currentFile(first).orElseThrow().startsWith("00001-"));
    }
  }

  /** The moment is looked for once the first round is published. */
  private void killWhen(Callable<Boolean> moment) throws Exception {
    int functions = 8;
    Process process = start("v", functions, 1000);
    process.getOutputStream().close();
    BufferedReader rounds = process.inputReader(UTF_8);
    assertThat(rounds.readLine()).isEqualTo("1");
    while (!moment.call()) {
      assertThat(process.isAlive()).isTrue();
      Thread.sleep(1);
    }
    process.toHandle().destroyForcibly();
    process.waitFor();

    long finished = 1 + rounds.lines().count();
    List<String> bodies =
        workspace.read(
            contents ->
                Parallel.map(
                    contents.functions(),
                    f -> Workspace.body(contents.read(f, contents.currentFile(f).orElseThrow()))));
    assertThat(bodies).hasSize(functions).isSubsetOf("v" + finished, "v" + (finished + 1));
    if (kind == StoreKind.S3) {
      assertThat(bodies).containsOnly(bodies.get(0));
    }
    for (int function = 0; function < functions; function++) {
      workspace.write("n/f" + function + ".yaml", Workspace.scalar("after"));
    }
    assertThat(workspace.publish().succeeded()).contains(functions + " updated");
  }

  private Process start(String label, int functions, int rounds) throws IOException {
    Process process = PublisherProcess.start(workspace, label, functions, rounds);
    processes.add(process);
    assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("ready");
    return process;
  }

  private void assertHoldsEvery(List<String> bodies) throws IOException {
    FunctionMetadata metadata = workspace.current("n.f0");
    assertThat(metadata.definitions().get(0).versions())
        .extracting(version -> version.sqlFor("trino").orElseThrow().sql())
        .containsExactlyInAnyOrderElementsOf(bodies);
    assertThat(metadata.definitionLog()).hasSameSizeAs(bodies);
    assertThat(workspace.history("n.f0").changes()).hasSameSizeAs(bodies);
  }
}
