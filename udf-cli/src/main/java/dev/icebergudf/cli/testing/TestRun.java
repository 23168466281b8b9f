package dev.icebergudf.cli.testing;

import com.google.common.base.Throwables;
import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.engines.EngineOptions;
import dev.icebergudf.cli.engines.Sandbox;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.server.FunctionServer;
import dev.icebergudf.cli.server.ServerOptions;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.store.FunctionStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Tests a library in several engines at once. Each engine has a table catalog of its own, so that
 * each runs the set-up statements for itself.
 */
public final class TestRun {
  private final List<SourceFile> sources;
  private final Consumer<String> progress;

  public TestRun(List<SourceFile> sources, Consumer<String> progress) {
    this.sources = sources;
    this.progress = progress;
  }

  public TestReport run(Set<EngineKind> engines) throws IOException, InterruptedException {
    Sandbox.checkJdks(engines);
    Map<EngineKind, List<CheckResult>> results = new EnumMap<>(EngineKind.class);
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      CompletionService<Map<EngineKind, List<CheckResult>>> runs =
          new ExecutorCompletionService<>(threads);
      engines.forEach(engine -> runs.submit(() -> Map.of(engine, runIn(engine))));
      while (results.size() < engines.size()) {
        results.putAll(runs.take().get());
      }
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfUnchecked(cause);
      throw new IOException(cause.getMessage(), cause);
    } finally {
      threads.shutdownNow();
    }
    return new TestReport(verdicts(results));
  }

  private List<CheckResult> runIn(EngineKind kind) throws IOException {
    try (Sandbox sandbox = Sandbox.start(progress)) {
      Path store = sandbox.folder().resolve("store");
      new Publisher(FunctionStore.openOrNew(store)).publish(sources);
      try (FunctionServer server = FunctionServer.start(store, ServerOptions.loopback(0))) {
        // The author of a secure function may see its body.
        EngineOptions options =
            EngineOptions.withFunctions(server.uri())
                .functionSetting("allow-secure-inlining", "true");
        Engine engine = sandbox.start(kind, options);
        progress.accept("Testing in " + kind);
        List<CheckResult> results = new ArrayList<>();
        for (SourceFile source : sources) {
          sandbox.clearTableCatalog();
          results.addAll(new CheckRunner(engine).run(source));
        }
        return results;
      }
    }
  }

  private List<Verdict> verdicts(Map<EngineKind, List<CheckResult>> results) {
    List<Verdict> verdicts = new ArrayList<>();
    for (SourceFile source : sources) {
      for (Check check : Check.of(source)) {
        Map<EngineKind, CheckResult> byEngine = new EnumMap<>(EngineKind.class);
        results.forEach((engine, all) -> byEngine.put(engine, all.get(verdicts.size())));
        verdicts.add(new Verdict(check, byEngine));
      }
    }
    return verdicts;
  }
}
