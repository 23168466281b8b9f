package dev.icebergudf.cli.testing.rig;

import static java.util.Objects.requireNonNull;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Callees;
import dev.icebergudf.cli.source.SetupStatement;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.EngineConfig;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One engine and its tables, for one thread at a time. An engine that hangs or stops is started
 * again for the next statement, with the same set-up.
 */
public final class Session {

  private final EngineRelease release;
  private final Sandbox sandbox;
  private final URI functions;
  private final RigSettings settings;
  private final Executor threads;
  private @Nullable CompletableFuture<Engine> engine;
  private List<SetupStatement> setup = List.of();
  private boolean setUpRan = true;
  private Optional<String> setUpFailure = Optional.empty();

  /**
   * Whether a statement of an author's has run in the engine's session, and may have set something.
   */
  private boolean sessionUsed;

  /** The namespace of the file under test. */
  private List<String> home = List.of();

  /** The namespace that was last made the current schema. */
  private List<String> current = List.of();

  /** Starts the engine, without waiting for it. */
  Session(
      EngineRelease release,
      Sandbox sandbox,
      URI functions,
      RigSettings settings,
      Executor threads) {
    this.release = release;
    this.sandbox = sandbox;
    this.settings = settings;
    this.threads = threads;
    this.functions = functions;
    engine = start();
  }

  public EngineRelease release() {
    return release;
  }

  public Dialect dialect() {
    return release.dialect();
  }

  /** An expression that gives a list of the one value, or NULL for an error that can be caught. */
  public static String guarded(Dialect dialect, String expression) {
    return EngineConfig.tryExpression(
        dialect, (dialect == Dialect.TRINO ? "ARRAY[%s]" : "array(%s)").formatted(expression));
  }

  /**
   * Leaves only the tables and the settings that some statements make, or says why that failed.
   * Tests change neither, so files with the same set-up share one run of it.
   *
   * @param namespace the current schema from then on
   */
  public Optional<String> setUp(List<String> namespace, List<SetupStatement> statements) {
    boolean done =
        setUpFailure.isEmpty() ? texts(statements).equals(texts(setup)) : statements.equals(setup);
    setup = statements;
    home = namespace;
    if (!setUpRan || !done) {
      runSetUp();
    } else {
      enterHome();
    }
    return setUpFailure;
  }

  void forgetTablesMadeWith(FunctionIdentifier function) {
    setUpRan &=
        setup.stream()
            .flatMap(statement -> statement.sql().in(dialect().toString()).stream())
            .noneMatch(sql -> Callees.mayCall(sql, function));
  }

  /**
   * Runs a statement to its end.
   *
   * @throws LostEngineException if the engine hangs or stops
   */
  public Result run(String sql) {
    return run(sql, settings.longTimeout());
  }

  /** As {@link #run}, for a statement on generated inputs, which has less time. */
  public Result runGenerated(String sql) {
    return run(sql, settings.shortTimeout());
  }

  /** Why the engine refuses a query, which it analyzes and does not run. */
  public Optional<String> refusal(String query) {
    String prefix =
        switch (dialect()) {
          case TRINO -> "EXPLAIN (TYPE VALIDATE) ";
          case SPARK -> "DESCRIBE QUERY ";
        };
    return run(prefix + query) instanceof Result.Failure failure
        ? Optional.of(failure.message())
        : Optional.empty();
  }

  /** Whether the engine takes a query's shape. Trino tells that of a subquery only as it plans. */
  public boolean canPlan(String query) {
    return dialect() == Dialect.TRINO
        ? run("EXPLAIN " + query) instanceof Result.Rows
        : refusal(query).isEmpty();
  }

  /** Waits until the engine is up, and has loaded what a first query needs. That is not timed. */
  public Result awaitReady() {
    return Rig.await(requireNonNull(engine)).run("SELECT 1");
  }

  void close() {
    if (engine != null) {
      engine.thenAccept(Engine::close).exceptionally(neverStarted -> null).getNow(null);
    }
  }

  private Result run(String sql, Duration timeout) {
    if (!setUpRan) {
      runSetUp();
    }
    return send(sql, timeout);
  }

  private Result send(String sql, Duration timeout) {
    if (engine == null) {
      engine = start();
    }
    Engine running = Rig.await(engine);
    try {
      return running.run(sql, timeout);
    } catch (EngineException e) {
      running.close();
      engine = null;
      setUpRan = false;
      sessionUsed = false;
      current = List.of();
      throw new LostEngineException(sql, e);
    }
  }

  private CompletableFuture<Engine> start() {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            // The author of a secure function may see its body.
            Map<String, String> options = new HashMap<>(Map.of("allow-secure-inlining", "true"));
            if (settings.changing()) {
              options.put("cache-ttl", "0s");
            }
            Engine started =
                sandbox.start(
                    sandbox.configure(release).addFunctions(functions, options).addTryFunction());
            started.awaitReady();
            return started;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        threads);
  }

  private void runSetUp() {
    sandbox.clearTableCatalog();
    leaveSession();
    setUpRan = true;
    setUpFailure = Optional.empty();
    for (SetupStatement statement : setup) {
      sessionUsed = true;
      setUpFailure =
          enter(statement.namespace())
              .or(
                  () ->
                      statement
                          .sql()
                          .in(dialect().toString())
                          .map(Session::withoutSemicolon)
                          .flatMap(this::failureOf))
              .map(
                  why ->
                      "the setup on line %s of %s failed: %s"
                          .formatted(
                              statement.sql().line(),
                              Printable.line(statement.file().getFileName()),
                              why));
      if (setUpFailure.isPresent()) {
        return;
      }
    }
    enterHome();
  }

  /** A namespace that the table catalog refuses fails only the tests that need a current schema. */
  private void enterHome() {
    if (setUpFailure.isEmpty() && release.hasTables()) {
      enter(home);
    }
  }

  /** Makes a namespace the current schema, or says why that failed. */
  private Optional<String> enter(List<String> namespace) {
    if (namespace.equals(current)) {
      return Optional.empty();
    }
    current = namespace;
    String schema = Sandbox.schema(dialect(), namespace);
    return failureOf("CREATE SCHEMA IF NOT EXISTS " + schema).or(() -> failureOf("USE " + schema));
  }

  private void leaveSession() {
    if (engine != null && sessionUsed) {
      Engine running = Rig.await(engine);
      try {
        running.newSession();
      } catch (EngineException e) {
        // The engine that the next statement starts has a new session too.
        running.close();
        engine = null;
      }
    }
    sessionUsed = false;
    current = List.of();
  }

  private Optional<String> failureOf(String statement) {
    try {
      return send(statement, settings.longTimeout()) instanceof Result.Failure failure
          ? Optional.of(failure.message())
          : Optional.empty();
    } catch (LostEngineException e) {
      // To run it again would only lose the engine again.
      setUpRan = true;
      return Optional.of(e.getMessage());
    }
  }

  /** What the statements do, wherever they are written. */
  private List<Map.Entry<List<String>, Optional<String>>> texts(List<SetupStatement> statements) {
    return statements.stream()
        .map(each -> Map.entry(each.namespace(), each.sql().in(dialect().toString())))
        .toList();
  }

  /** Trino's protocol takes a statement without the semicolon that its command line needs. */
  private static String withoutSemicolon(String statement) {
    String text = statement.strip();
    return text.endsWith(";") ? text.substring(0, text.length() - 1) : text;
  }
}
