package dev.icebergudf.cli.testing;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.engines.EngineSettings;
import dev.icebergudf.cli.testing.engines.Engines;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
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
  private final List<Dialect> dialects;
  private final Consumer<String> progress;
  private final Engines engines;
  private final Parsers parsers;
  private boolean started;

  public Tester(EngineSettings settings, Consumer<String> progress) {
    this.dialects = settings.dialects();
    this.progress = progress;
    engines = new Engines(settings, progress);
    parsers = new Parsers(progress);
  }

  /** Tests some functions of a library, all of which can be called meanwhile. */
  public TestReport test(List<SourceFile> library, List<SourceFile> chosen) throws IOException {
    SourceParser parser = new SourceParser(dialects, parsers);
    parser.checkLimits(chosen);
    engines.load(library);
    parsers.prepare(dialects);
    List<FunctionTester> functions =
        chosen.stream()
            .map(source -> new FunctionTester(source, engines.sessions(), parser))
            .toList();
    engines.add(functions.stream().map(FunctionTester::probes).toList());
    if (!started) {
      Session.inEach(engines.sessions(), Session::warmUp);
      dialects.forEach(dialect -> progress.accept("Testing in " + dialect.title()));
      started = true;
    }

    List<Problem> notes = new ArrayList<>();
    for (String failure : parser.failures()) {
      String message = "without a parser, bodies are not inspected";
      notes.add(new Problem(library.get(0).file(), 0, message, failure.lines().toList()));
    }
    List<FunctionReport> reports = new ArrayList<>();
    try {
      functions.forEach(function -> reports.add(function.run()));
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
        new CallGraph(Library.of(library, changed), parsers, dialects).affectedBy(changed, library);
    engines.sessions().forEach(session -> affected.forEach(session::forgetTablesMadeWith));
    return library.stream().filter(source -> affected.contains(source.identifier())).toList();
  }

  @Override
  public void close() {
    try (engines) {
      parsers.close();
    }
  }
}
