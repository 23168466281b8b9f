package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.toSet;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.changes.Baseline;
import dev.icebergudf.cli.testing.changes.ChangePlan;
import dev.icebergudf.cli.testing.engines.EngineSettings;
import dev.icebergudf.cli.testing.engines.Engines;
import dev.icebergudf.cli.testing.engines.LostEngineException;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.verifier.VerifierConfig;
import dev.icebergudf.cli.testing.verifier.VersionVerifier;
import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.cli.translating.TranslationEngines;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Tests functions in engines that it starts on first use, and keeps until it is closed. */
public final class Tester implements TranslationEngines, AutoCloseable {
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
    SourceParser parser = new SourceParser(dialects, parsers, library);
    parser.checkLimits(chosen);
    List<FunctionTester> functions =
        prepare(
            library,
            chosen,
            parser,
            VerifierConfig.TEST,
            (function, routine) -> {
              function.addInspection(routine);
              function.addTests(routine);
            });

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
   * Runs each function that differs from a store, and each of its callers, as it is published and
   * as it would be. The engines' settings must say that functions change.
   */
  public ChangeReport compareWith(Baseline baseline, List<SourceFile> library, Selection selection)
      throws IOException {
    ChangePlan plan = new ChangePlan(baseline, library, selection::has, dialects, parsers);
    load(Stream.concat(library.stream(), plan.neededOrphans().stream()).toList());
    engines.add(plan.probes());
    VersionVerifier.Store store =
        new VersionVerifier.Store() {
          @Override
          public <T> T whileServed(Supplier<T> statement) {
            return engines.whileServing(baseline.contents(), statement);
          }
        };
    return new ChangeReport(plan.run(engines.sessions(), store));
  }

  /**
   * Checks that the two bodies of some routines mean the same, on their tests and on generated
   * inputs.
   *
   * @return for each routine that fails or cannot be compared, the lines that say why
   * @throws EngineException if an engine cannot be started
   */
  public Map<Routine, List<String>> compare(
      List<SourceFile> library, Set<Routine> routines, VerifierConfig config) throws IOException {
    SourceParser parser = new SourceParser(dialects, parsers, library);
    Set<FunctionIdentifier> names = routines.stream().map(Routine::function).collect(toSet());
    List<SourceFile> chosen =
        library.stream().filter(source -> names.contains(source.identifier())).toList();
    List<FunctionTester> functions =
        prepare(
            library,
            chosen,
            parser,
            config,
            (function, routine) -> {
              if (routines.contains(routine)) {
                function.addTests(routine);
              }
            });

    Map<Routine, List<String>> objections = new LinkedHashMap<>();
    for (FunctionTester function : functions) {
      FunctionReport report = function.run();
      report
          .verifications()
          .forEach(each -> objections.put(each.routine(), report.objectionsTo(each.routine())));
    }
    objections.values().removeIf(List::isEmpty);
    return objections;
  }

  /** As {@link #compare(List, Set, VerifierConfig)}, as hard as {@code translate} tries. */
  @Override
  public Map<Routine, List<String>> compare(List<SourceFile> library, Set<Routine> routines)
      throws IOException {
    return compare(library, routines, VerifierConfig.TRANSLATE);
  }

  @Override
  public void load(List<SourceFile> library) throws IOException {
    engines.load(library);
    parsers.prepare(dialects);
    awaitEngines();
  }

  /**
   * Runs statements in one engine, after a source's set-up and in its namespace. A set-up that
   * fails, or an engine that is lost, makes a statement fail.
   */
  @Override
  public SourceEngine session(Dialect dialect, SourceFile source) {
    Session session = engines.sessions().get(dialects.indexOf(dialect));
    return sql -> {
      try {
        return session
            .setUp(source)
            .<Result>map(why -> new Result.Failure(why, false))
            .orElseGet(() -> session.run(sql));
      } catch (LostEngineException e) {
        return new Result.Failure(e.getMessage(), false);
      }
    };
  }

  @Override
  public Parsers parsers() {
    return parsers;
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

  /** Loads a library, and the probes that the work on some of its functions needs. */
  private List<FunctionTester> prepare(
      List<SourceFile> library,
      List<SourceFile> chosen,
      SourceParser parser,
      VerifierConfig config,
      BiConsumer<FunctionTester, Routine> plan)
      throws IOException {
    engines.load(library);
    parsers.prepare(dialects);
    List<FunctionTester> functions = new ArrayList<>();
    for (SourceFile source : chosen) {
      FunctionTester function = new FunctionTester(source, engines.sessions(), parser, config);
      Routine.allOf(source.identifier(), source.metadata())
          .forEach(routine -> plan.accept(function, routine));
      functions.add(function);
    }
    engines.add(functions.stream().map(FunctionTester::probes).toList());
    awaitEngines();
    return functions;
  }

  private void awaitEngines() {
    if (!started) {
      Session.inEach(engines.sessions(), Session::warmUp);
      dialects.forEach(dialect -> progress.accept("Testing in " + dialect.title()));
      started = true;
    }
  }
}
