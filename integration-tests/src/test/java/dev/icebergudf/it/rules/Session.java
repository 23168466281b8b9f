package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.testing.FunctionDraft;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.AbstractStringAssert;

/** One engine as the tests talk to it. All SQL goes through {@link Spelling}. */
final class Session {
  private static final List<String> NO_TABLE_CATALOG =
      List.of("Catalog 'lake' not found", "default catalog must be set", "'lake.system.");

  private final Engine engine;
  private final EngineRelease release;
  private final Platform platform;

  Session(Engine engine, EngineRelease release, Platform platform) {
    this.engine = engine;
    this.release = release;
    this.platform = platform;
  }

  Platform platform() {
    return platform;
  }

  EngineRelease release() {
    return release;
  }

  Dialect dialect() {
    return engine.dialect();
  }

  boolean hasTables() {
    return release.hasTables();
  }

  /** For a test that rows written out could not pass, such as one of pruning. */
  void assumeTables() {
    assumeTrue(hasTables(), "It needs tables");
  }

  boolean isTrinoBefore(int version) {
    return isTrino() && release.major() < version;
  }

  boolean isTrino() {
    return dialect() == Dialect.TRINO;
  }

  String choose(String trino, String spark) {
    return isTrino() ? trino : spark;
  }

  /** A table or view that this engine alone writes. */
  String own(String name) {
    return "lake.home." + name + "_" + dialect().toString();
  }

  /** Starts a function that is published once it has a body: see {@link FunctionDraft}. */
  FunctionDraft define(String signature) {
    return FunctionDraft.of(signature)
        .spelledBy(
            (dialect, sql) ->
                Spelling.ofBody(dialect, hasTables() ? sql : SharedTables.writeOutInBody(sql)))
        .sentTo(platform::publish);
  }

  Result.Rows run(String sql) {
    return switch (attempt(sql)) {
      case Result.Rows rows -> rows;
      case Result.Failure failure ->
          throw new IllegalStateException(
              "%s failed on %s%n%s".formatted(release, sql, failure.message()));
    };
  }

  /** Skips the test if this release of Trino lacks something that the statement needs. */
  Result attempt(String sql) {
    Result result;
    try {
      result = engine.run(Spelling.of(hasTables() ? sql : SharedTables.writeOut(sql), dialect()));
    } catch (EngineException e) {
      throw new IllegalStateException("%s stopped on %s".formatted(release, sql), e);
    }
    if (result instanceof Result.Failure failure) {
      assumeTrue(
          hasTables() || NO_TABLE_CATALOG.stream().noneMatch(failure.message()::contains),
          "It needs tables");
      assumeFalse(
          isTrinoBefore(482) && failure.message().contains("mismatched input '=>'"),
          "It names a scalar's argument");
    }
    return result;
  }

  /** Compares the rows as lists print, such as {@code [[1, bolt], [2, null]]}. */
  void assertRows(String sql, String expected) {
    assertThat(run(sql).rows()).as(sql).hasToString(expected);
  }

  AbstractStringAssert<?> assertOutput(String sql) {
    return assertThat(run(sql).rows().toString()).as(sql);
  }

  /** Requires an error that is not internal, with each of the words in any letter case. */
  AbstractStringAssert<?> assertFails(String sql, String... words) {
    Result result = attempt(sql);
    assertThat(result).as(sql).isInstanceOf(Result.Failure.class);
    return assertRefusal(sql, (Result.Failure) result, words);
  }

  /**
   * Requires of a query with a call what the engine makes of the same query written out: the same
   * rows in any order, or else a refusal. That names the function, and is never an internal error.
   *
   * @return the call's rows, unless it was refused
   */
  Optional<Result.Rows> assertAsWrittenOut(String function, String called, String writtenOut) {
    Result expected = attempt(writtenOut);
    Result actual = attempt(called);
    if (actual instanceof Result.Failure failure) {
      assertThat(expected)
          .as("%s%nfailed with %s%nbut not %s", called, failure, writtenOut)
          .isInstanceOf(Result.Failure.class);
      assertRefusal(called, failure);
      // Further down, a dump of the plan could hold the name by chance.
      assertThat(failure.message().lines().findFirst().orElseThrow()).as(called).contains(function);
      return Optional.empty();
    }
    Result.Rows rows = (Result.Rows) actual;
    if (expected instanceof Result.Rows reference) {
      assertThat(rows.rows()).as(called).containsExactlyInAnyOrderElementsOf(reference.rows());
    }
    return Optional.of(rows);
  }

  private static AbstractStringAssert<?> assertRefusal(
      String sql, Result.Failure failure, String... words) {
    assertThat(failure.internal())
        .as("%s%ngave an internal error: %s", sql, failure.message())
        .isFalse();
    AbstractStringAssert<?> message = assertThat(failure.message()).as(sql);
    for (String word : words) {
      message.containsIgnoringCase(word);
    }
    return message;
  }

  /** Runs something with Spark's ANSI mode on and then off. Trino has no such mode. */
  void inEachAnsiMode(Runnable test) {
    test.run();
    if (!isTrino()) {
      run("SET spark.sql.ansi.enabled=false");
      try {
        test.run();
      } finally {
        run("SET spark.sql.ansi.enabled=true");
      }
    }
  }

  void awaitCacheExpiry() throws InterruptedException {
    Thread.sleep(Platform.CACHE_TTL.plusMillis(100));
  }

  @Override
  public String toString() {
    return dialect().title();
  }
}
