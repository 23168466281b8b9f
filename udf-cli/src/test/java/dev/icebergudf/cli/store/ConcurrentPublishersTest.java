package dev.icebergudf.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.metadata.FunctionMetadata;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class ConcurrentPublishersTest {
  private final List<Process> processes = new ArrayList<>();
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @AfterEach
  void stopProcesses() {
    processes.forEach(Process::destroyForcibly);
  }

  @Test
  void racingProcessesLoseNoUpdate() throws Exception {
    List<String> expected = new ArrayList<>();
    for (String label : List.of("a", "b", "c")) {
      start(label, 1, 15);
      for (int round = 1; round <= 15; round++) {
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

  /** The kill is aimed at the writes: it comes once the given function has been swapped. */
  @ParameterizedTest
  @ValueSource(ints = {0, 7, 22})
  void aKilledPublisherLeavesEachFunctionOldOrNew(int trigger) throws Exception {
    int functions = 40;
    Process process = start("v", functions, 1000);
    process.getOutputStream().close();
    BufferedReader rounds = process.inputReader(UTF_8);
    assertThat(rounds.readLine()).isEqualTo("1");
    while (workspace.body("n.f" + trigger).equals("v1")) {
      assertThat(process.isAlive()).isTrue();
    }
    process.toHandle().destroyForcibly();
    process.waitFor();

    long finished = 1 + rounds.lines().count();
    for (int function = 0; function < functions; function++) {
      assertThat(workspace.body("n.f" + function)).isIn("v" + finished, "v" + (finished + 1));
      workspace.write("n/f" + function + ".yaml", Workspace.scalar("after"));
    }
    assertThat(workspace.publish().succeeded()).contains(functions + " updated");
  }

  @Test
  void whatAKilledFirstPublishLeavesIsNotAFunction() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    Path pointer = Layout.pointer(workspace.currentFile("n.f").getParent());
    Files.move(pointer, pointer.resolveSibling(".pending"));

    assertThat(FunctionStore.open(workspace.store()).listings().hasNamespace(List.of("n")))
        .isFalse();
    assertThat(workspace.publish().succeeded()).contains("1 created");
  }

  private Process start(String label, int functions, int rounds) throws IOException {
    Process process = PublisherProcess.start(workspace.store(), label, functions, rounds);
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
