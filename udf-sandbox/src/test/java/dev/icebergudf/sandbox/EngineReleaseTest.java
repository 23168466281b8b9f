package dev.icebergudf.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
  void readsAVersion(EngineKind kind, String label, String name, boolean hasTables) {
    EngineRelease release = new EngineRelease(kind, label);
    assertThat(release).hasToString(name);
    assertThat(release.hasTables()).isEqualTo(hasTables);
  }

  @ParameterizedTest
  @CsvSource({"TRINO, latest", "TRINO, ../483", "TRINO, 483</version>", "SPARK, 3.5", "SPARK, ''"})
  void refusesAnythingElse(EngineKind kind, String label) {
    assertThatThrownBy(() -> new EngineRelease(kind, label))
        .hasMessageStartingWith("'%s' is no version of %s", label, kind);
  }

  @Test
  void saysHowToGetThePluginOfAnotherRelease() {
    assertThatThrownBy(() -> Installation.trinoPlugin(new EngineRelease(EngineKind.TRINO, "477")))
        .hasMessageContaining("run bin/release trino477, if docs/versions.md lists Trino 477");
  }
}
