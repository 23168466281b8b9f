package dev.icebergudf.spark;

import java.util.List;

/** The Spark releases whose internals this jar knows. */
final class SparkVersion {
  private static final List<String> SUPPORTED = List.of("4.0", "4.1", "4.2", "4.3");

  private SparkVersion() {}

  static String running() {
    return org.apache.spark.package$.MODULE$.SPARK_VERSION();
  }

  static void checkSupported(String version) {
    if (SUPPORTED.stream().noneMatch(line -> version.startsWith(line + "."))) {
      throw new IllegalStateException(
          ("iceberg-udf supports Spark %s, and this is Spark %s. Use a supported Spark, or remove"
                  + " dev.icebergudf.spark.IcebergUdfExtensions from spark.sql.extensions.")
              .formatted(String.join(", ", SUPPORTED), version));
    }
  }

  /** Spark 4.2 brought qualified names for table functions and for built-in functions. */
  static boolean isBefore42() {
    return running().startsWith("4.0.") || running().startsWith("4.1.");
  }
}
