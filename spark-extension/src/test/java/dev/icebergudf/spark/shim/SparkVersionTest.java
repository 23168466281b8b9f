package dev.icebergudf.spark.shim;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SparkVersionTest {
  private static final boolean IS_SPARK_3 = SparkVersion.running().startsWith("3.");

  static List<String> known() {
    return IS_SPARK_3
        ? List.of("3.5.0", "3.5.6-amzn-1")
        : List.of("4.0.0", "4.1.4-vendor-2", "4.3.0");
  }

  static List<String> others() {
    return List.of(IS_SPARK_3 ? "4.1.4" : "3.5.10", "3.4.4", "4.4.0", "4.10.0", "5.0.0");
  }

  @ParameterizedTest
  @MethodSource("known")
  void aKnownSparkIsAccepted(String version) {
    assertThatCode(() -> SparkVersion.checkSupported(version)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @MethodSource("others")
  void anyOtherIsRefusedWithTheWayOut(String version) {
    assertThatThrownBy(() -> SparkVersion.checkSupported(version))
        .hasMessageContainingAll(
            "this is Spark " + version,
            IS_SPARK_3 ? "supports Spark 3.5" : "4.0, 4.1",
            "spark.sql.extensions");
  }
}
