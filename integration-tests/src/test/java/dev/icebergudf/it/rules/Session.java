package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.engines.Engine;
import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.engines.Result;
import dev.icebergudf.testing.FunctionDraft;
import org.assertj.core.api.AbstractStringAssert;

/** One engine as the tests talk to it. All SQL goes through {@link Spelling}. */
final class Session {
  private final Engine engine;
  private final Platform platform;

  Session(Engine engine, Platform platform) {
    this.engine = engine;
    this.platform = platform;
  }

  Platform platform() {
    return platform;
  }

  EngineKind kind() {
    return engine.kind();
  }

  boolean isTrino() {
    return kind() == EngineKind.TRINO;
  }

  String choose(String trino, String spark) {
    return isTrino() ? trino : spark;
  }

  /** A table or view that this engine alone writes. */
  String own(String name) {
    return "lake.home." + name + "_" + kind().dialect();
  }

  /** Starts a function that is published once it has a body: see {@link FunctionDraft}. */
  FunctionDraft define(String signature) {
    return FunctionDraft.of(signature).spelledBy(Spelling::ofBody).sentTo(platform::publish);
  }

  Result.Rows run(String sql) {
    return engine.query(Spelling.of(sql, kind()));
  }

  Result attempt(String sql) {
    return engine.run(Spelling.of(sql, kind()));
  }

  /** Compares the rows as lists print, such as {@code [[1, bolt], [2, null]]}. */
  void assertRows(String sql, String expected) {
    assertThat(run(sql).rows()).as(sql).hasToString(expected);
  }

  AbstractStringAssert<?> assertOutput(String sql) {
    return assertThat(run(sql).rows().toString()).as(sql);
  }

  /** Requires an error with each of the words, in any letter case. */
  AbstractStringAssert<?> assertFails(String sql, String... words) {
    Result result = attempt(sql);
    assertThat(result).as(sql).isInstanceOf(Result.Failure.class);
    AbstractStringAssert<?> message = assertThat(((Result.Failure) result).message()).as(sql);
    for (String word : words) {
      message.containsIgnoringCase(word);
    }
    return message;
  }

  void awaitCacheExpiry() throws InterruptedException {
    Thread.sleep(Platform.CACHE_TTL.plusMillis(100));
  }

  @Override
  public String toString() {
    return kind().toString();
  }
}
