package dev.icebergudf.spark.shim;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkVersionTest {
  @ParameterizedTest
  @ValueSource(strings = {"4.0.0", "4.1.4-vendor-2", "4.3.0"})
  void aKnownSparkIsAccepted(String version) {
    assertThatCode(() -> SparkVersion.checkSupported(version)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.5.10", "4.4.0", "4.10.0", "5.0.0"})
  void anyOtherIsRefusedWithTheWayOut(String version) {
    assertThatThrownBy(() -> SparkVersion.checkSupported(version))
        .hasMessageContainingAll("this is Spark " + version, "4.0, 4.1", "spark.sql.extensions");
  }
}
