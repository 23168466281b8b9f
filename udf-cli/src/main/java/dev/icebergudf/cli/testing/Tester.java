package dev.icebergudf.cli.testing;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.rig.Rig;
import dev.icebergudf.cli.testing.rig.RigSettings;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Syntax;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Tests functions in engines that it starts on first use, and keeps until it is closed. */
public final class Tester implements AutoCloseable {
  private final Rig rig;
  private final Syntax syntax;
  private final Consumer<String> progress;
  private boolean started;

  public Tester(RigSettings settings, Consumer<String> progress) {
    this.progress = progress;
    rig = new Rig(settings, progress);
    syntax = new Syntax(settings.engines(), progress);
  }

  /** Tests some functions of a library, all of which can be called meanwhile. */
  public TestReport test(List<SourceFile> library, List<SourceFile> chosen) throws IOException {
    syntax.checkLimits(chosen);
    rig.load(library);
    syntax.prepare();
    boolean inBothEngines = rig.engines().size() == Dialect.values().length;
    List<FunctionRun> runs =
        chosen.stream().map(source -> new FunctionRun(source, syntax, inBothEngines)).toList();
    rig.add(runs.stream().map(FunctionRun::probes).toList());
    if (!started) {
      rig.inEach(Session::awaitReady);
      rig.engines().forEach(engine -> progress.accept("Testing in " + engine.title()));
      started = true;
    }
    List<Problem> notes =
        syntax.failures().stream()
            .map(
                why ->
                    new Problem(
                        library.get(0).file(),
                        0,
                        "without a parser, bodies are not inspected",
                        why.lines().toList()))
            .toList();
    List<FunctionReport> reports = new ArrayList<>();
    try {
      runs.forEach(run -> reports.add(run.run(rig)));
    } catch (EngineException e) {
      return new TestReport(reports, notes, Optional.of(e));
    }
    return new TestReport(reports, notes, Optional.empty());
  }

  /**
   * Takes note that some functions have changed or gone. Returns those of the library, with all
   * that call them, directly or not, from a body or a test.
   */
  List<SourceFile> changed(List<SourceFile> library, Set<FunctionIdentifier> changed) {
    Set<FunctionIdentifier> affected =
        syntax.callGraph(Library.of(library, changed)).affectedBy(changed, library);
    affected.forEach(rig::forgetTablesMadeWith);
    return library.stream().filter(source -> affected.contains(source.identifier())).toList();
  }

  @Override
  public void close() {
    try (rig) {
      syntax.close();
    }
  }
}
