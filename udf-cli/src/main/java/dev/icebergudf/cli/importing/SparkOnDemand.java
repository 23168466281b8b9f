package dev.icebergudf.cli.importing;

import static java.util.Objects.requireNonNull;

import dev.icebergudf.cli.translate.SourceEngine;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stock Spark that starts when it gets its first statement, which most imports never send. */
public final class SparkOnDemand implements SourceEngine, AutoCloseable {
  private final Consumer<String> progress;
  private @Nullable Sandbox sandbox;
  private @Nullable Engine spark;
  private @Nullable EngineException failure;

  /** Takes a line about each slow step. */
  public SparkOnDemand(Consumer<String> progress) {
    this.progress = progress;
  }

  /** Throws the same {@link EngineException} each time, if Spark cannot be had. */
  @Override
  public Result run(String sql) {
    if (spark == null && failure == null) {
      try {
        sandbox = Sandbox.start(progress);
        spark = sandbox.start(sandbox.configure(EngineRelease.standard(Dialect.SPARK)));
      } catch (IOException | EngineException e) {
        failure = new EngineException("Spark did not start: " + e.getMessage(), e);
      }
    }
    if (spark == null) {
      throw requireNonNull(failure);
    }
    return spark.run(sql);
  }

  @Override
  public void close() {
    if (sandbox != null) {
      sandbox.close();
    }
  }
}
