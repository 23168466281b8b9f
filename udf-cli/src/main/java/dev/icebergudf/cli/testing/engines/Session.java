package dev.icebergudf.cli.testing.engines;

import com.google.common.base.Throwables;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Callees;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SetupStatement;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.Printable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One engine and its tables, for one thread at a time. An engine that hangs or stops is started
 * again for the next statement, with the same set-up.
 */
public final class Session {
  /** Generated inputs may ask for far more work than the author ever would. */
  private static final Duration GENERATED_TIMEOUT = Duration.ofSeconds(30);

  private static final int MAX_ROWS_READ = 1000;

  private final EngineRelease release;
  private final Supplier<Engine> starter;
  private final Runnable dropTables;
  private final Optional<Duration> timeout;

  private @Nullable Engine engine;
  private List<SetupStatement> setup = List.of();
  private boolean setUpRan = true;
  private Optional<String> setUpFailure = Optional.empty();

  /** What has been read of the tables since the set-up ran, by their names. */
  private final Map<String, Result> tables = new HashMap<>();

  /** Whom the next statement runs as. */
  private String user = Engine.DEFAULT_USER;

  /** Whom the engine was last told to run as. */
  private String engineUser = Engine.DEFAULT_USER;

  /** The namespace of the file under test. */
  private List<String> home = List.of();

  /** The namespace that was last made the current schema. */
  private List<String> current = List.of();

  /** Starts the engine, without waiting for it. The time limit is the user's, if they set one. */
  public Session(
      EngineRelease release,
      Supplier<Engine> starter,
      Runnable dropTables,
      Optional<Duration> timeout) {
    this.release = release;
    this.starter = starter;
    this.dropTables = dropTables;
    this.timeout = timeout;
    engine = starter.get();
  }

  /** Does some work in all sessions at once. If one fails, the others are still waited for. */
  public static <T> Map<Dialect, T> inEach(List<Session> sessions, Function<Session, T> work) {
    Map<Dialect, T> results = new ConcurrentSkipListMap<>();
    CompletableFuture<?>[] runs =
        sessions.stream()
            .map(
                session ->
                    CompletableFuture.runAsync(
                        () -> results.put(session.dialect(), work.apply(session)),
                        task -> new Thread(task).start()))
            .toArray(CompletableFuture<?>[]::new);
    try {
      CompletableFuture.allOf(runs).join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
      throw e;
    }
    return results;
  }

  /** Does some work with its statements run as a user, or else as the usual one. */
  public static <T> T asUser(List<Session> sessions, Optional<String> user, Supplier<T> work) {
    sessions.forEach(session -> session.user = user.orElse(Engine.DEFAULT_USER));
    try {
      return work.get();
    } finally {
      sessions.forEach(session -> session.user = Engine.DEFAULT_USER);
    }
  }

  public EngineRelease release() {
    return release;
  }

  public Dialect dialect() {
    return release.dialect();
  }

  /**
   * Leaves only the tables and the settings of a source's set-up, with its namespace as the current
   * schema, or says why that failed. Tests change neither, so files with one set-up share a run.
   */
  public Optional<String> setUp(SourceFile source) {
    boolean same =
        setUpFailure.isEmpty()
            ? texts(source.setup()).equals(texts(setup))
            : source.setup().equals(setup);
    setup = source.setup();
    home = source.identifier().namespace();
    if (setUpRan && same) {
      enterHome();
    } else {
      runSetUp();
    }
    return setUpFailure;
  }

  /** Has the set-up run again, if it may call a function that has changed. */
  public void forgetTablesMadeWith(FunctionIdentifier function) {
    setUpRan &=
        setup.stream()
            .flatMap(statement -> text(statement).stream())
            .noneMatch(sql -> Callees.mayCall(sql, function));
  }

  /**
   * Runs a statement to its end.
   *
   * @throws LostEngineException if the engine hangs or stops
   */
  public Result run(String sql) {
    return run(sql, Engine.DEFAULT_TIMEOUT);
  }

  /** As {@link #run}, for a statement on generated inputs, which has less time. */
  public Result runGenerated(String sql) {
    return run(sql, GENERATED_TIMEOUT);
  }

  /** The first rows of a table or a view, unless it cannot be read. */
  public Optional<Result.Rows> rowsOf(String table) {
    Result result = tables.get(table);
    if (result == null) {
      result = runGenerated("SELECT * FROM " + table + " LIMIT " + MAX_ROWS_READ);
      tables.put(table, result);
    }
    return result instanceof Result.Rows rows ? Optional.of(rows) : Optional.empty();
  }

  /** Why the engine refuses a call, which it analyzes and does not run. */
  public Optional<String> compileError(Routine routine, List<String> arguments) {
    return errorOf(run(analysisOf(Calls.query(routine, dialect(), arguments))));
  }

  /** Whether the engine takes a query's shape. Trino tells that of a subquery only as it plans. */
  public boolean canPlan(String query) {
    return run(dialect() == Dialect.TRINO ? "EXPLAIN " + query : analysisOf(query))
        instanceof Result.Rows;
  }

  /**
   * Waits until the engine is up and has run a first query, which the user's limit would cut short.
   */
  public Result warmUp() {
    return readyEngine().run("SELECT 1");
  }

  void close() {
    if (engine != null) {
      engine.close();
      engine = null;
    }
  }

  private String analysisOf(String query) {
    return switch (dialect()) {
      case TRINO -> "EXPLAIN (TYPE VALIDATE) " + query;
      case SPARK -> "DESCRIBE QUERY " + query;
    };
  }

  private Result run(String sql, Duration defaultTimeout) {
    if (!setUpRan) {
      runSetUp();
    }
    Engine running = readyEngine();
    try {
      if (!user.equals(engineUser)) {
        running.setUser(user);
        engineUser = user;
      }
      return running.run(sql, timeout.orElse(defaultTimeout));
    } catch (EngineException e) {
      close();
      setUpRan = false;
      throw new LostEngineException(sql, e);
    }
  }

  /** An engine that cannot start is not lost to a statement, so its exception ends the run. */
  private Engine readyEngine() {
    if (engine == null) {
      engine = starter.get();
      current = List.of();
      engineUser = Engine.DEFAULT_USER;
    }
    engine.awaitReady();
    return engine;
  }

  private void runSetUp() {
    dropTables.run();
    tables.clear();
    leaveSession();
    setUpRan = true;
    setUpFailure = Optional.empty();
    for (SetupStatement statement : setup) {

      Optional<String> failure =
          enter(statement.namespace()).or(() -> text(statement).flatMap(this::attempt));
      if (failure.isPresent()) {
        String file = Printable.line(statement.file().getFileName());
        setUpFailure =
            Optional.of(
                "the setup on line %s of %s failed: %s"
                    .formatted(statement.sql().line(), file, failure.get() + quote(statement)));
        return;
      }
    }
    enterHome();
  }

  private String quote(SetupStatement statement) {
    return text(statement)
        .flatMap(sql -> sql.lines().findFirst())
        .map(start -> "\nThe statement starts: " + start)
        .orElse("");
  }

  /** A namespace that the table catalog refuses fails only the tests that need a current schema. */
  private void enterHome() {
    if (setUpFailure.isEmpty() && release.hasTables()) {
      enter(home);
    }
  }

  /** Makes a namespace the current schema, or says why that failed. */
  private Optional<String> enter(List<String> namespace) {
    if (engine != null && namespace.equals(current)) {
      return Optional.empty();
    }
    String schema = Sandbox.schema(dialect(), namespace);
    Optional<String> failure =
        attempt("CREATE SCHEMA IF NOT EXISTS " + schema).or(() -> attempt("USE " + schema));
    current = namespace;
    return failure;
  }

  private void leaveSession() {
    try {
      if (engine != null) {
        engine.newSession();
      }
    } catch (EngineException e) {
      // The engine that the next statement starts has a new session too.
      close();
    }
    current = List.of();
    engineUser = Engine.DEFAULT_USER;
  }

  /** Runs a statement of the set-up, and says why it failed. */
  private Optional<String> attempt(String statement) {
    try {
      // Trino's protocol takes a statement without the semicolon that its command line needs.
      return errorOf(run(statement.strip().replaceFirst(";\\z", "")));
    } catch (LostEngineException e) {
      // To run it again would only lose the engine again.
      setUpRan = true;
      return Optional.of(e.getMessage());
    }
  }

  private static Optional<String> errorOf(Result result) {
    return result instanceof Result.Failure failure
        ? Optional.of(failure.message())
        : Optional.empty();
  }

  /** What the statements do, wherever they are written. */
  private List<Map.Entry<List<String>, Optional<String>>> texts(List<SetupStatement> statements) {
    return statements.stream().map(each -> Map.entry(each.namespace(), text(each))).toList();
  }

  private Optional<String> text(SetupStatement statement) {
    return statement.sql().in(dialect().toString());
  }
}
