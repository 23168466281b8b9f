package dev.icebergudf.sandbox.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.sandbox.sql.Dialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineReleaseTest {
  @ParameterizedTest
  @CsvSource({
    "TRINO, 476, Trino 476, true",
    "TRINO, 479-amzn-1, Trino 479, false",
    "TRINO, 482-e.3, Trino 482, false",
    "TRINO, 483, Trino 483, true",
    "SPARK, 3.5.6-amzn-1, Spark 3.5.6, true",
    "SPARK, 4.0.5, Spark 4.0.5, true"
  })
  void readsAVersion(Dialect dialect, String label, String name, boolean hasTables) {
    EngineRelease release = new EngineRelease(dialect, label);
    assertThat(release).hasToString(name);
    assertThat(release.hasTables()).isEqualTo(hasTables);
  }

  @ParameterizedTest
  @CsvSource({"TRINO, latest", "TRINO, ../483", "TRINO, 483</version>", "SPARK, 3.5", "SPARK, ''"})
  void refusesAnythingElse(Dialect dialect, String label) {
    assertThatThrownBy(() -> new EngineRelease(dialect, label))
        .hasMessageStartingWith("'%s' is no version of %s", label, dialect.title());
  }

  @Test
  void saysHowToGetThePluginOfAnotherRelease() {
    assertThatThrownBy(() -> Installation.trinoPlugin(new EngineRelease(Dialect.TRINO, "477")))
        .hasMessageContaining("run bin/release trino477, if docs/versions.md lists Trino 477");
  }
}
