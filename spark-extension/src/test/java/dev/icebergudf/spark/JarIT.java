package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.spark.shim.SparkVersion;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class JarIT {
  private static List<String> files() throws IOException {
    try (JarFile jar = new JarFile(System.getProperty("spark.jar"))) {
      return jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName).toList();
    }
  }

  @Test
  void theTestsRunThePackagedJarOnTheChosenSpark() {
    assertThat(
            IcebergUdfExtensions.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath())
        .endsWith(
            SparkFixture.IS_SPARK_3
                ? "iceberg-udf-spark3_2.12.jar"
                : "iceberg-udf-spark4_2.13.jar");
    assertThat(SparkVersion.running()).isEqualTo(System.getProperty("test.spark.version"));
  }

  @Test
  void nothingCanClashWithAnotherJar() throws IOException {
    assertThat(files())
        .filteredOn(name -> !name.startsWith("dev/icebergudf/"))
        .allMatch(name -> name.startsWith("META-INF/") && !name.endsWith(".class"))
        .filteredOn(name -> name.startsWith("META-INF/services/"))
        .allMatch(name -> name.startsWith("META-INF/services/dev.icebergudf."));
  }

  @Test
  void itHoldsItsLicenceAndThoseOfWhatItBundles() throws IOException {
    assertThat(files()).contains("META-INF/LICENSE", "META-INF/licenses/README.txt");
    for (String library : List.of("iceberg-core", "jackson-databind", "httpclient5")) {
      assertThat(files())
          .anyMatch(name -> name.matches("META-INF/licenses/" + library + "-.*/NOTICE"));
    }
  }
}
