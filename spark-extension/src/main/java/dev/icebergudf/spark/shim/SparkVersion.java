package dev.icebergudf.spark.shim;

import java.util.List;
import java.util.stream.Stream;

/** The Spark releases whose internals this jar knows. */
public final class SparkVersion {
  private static final List<String> SUPPORTED = List.of(LineShim.RELEASES.split(" "));

  private SparkVersion() {}

  public static String running() {
    return org.apache.spark.package$.MODULE$.SPARK_VERSION();
  }

  public static void checkSupported(String version) {
    if (SUPPORTED.stream().noneMatch(line -> version.startsWith(line + "."))) {
      throw new IllegalStateException(
          ("This iceberg-udf jar supports Spark %s, and this is Spark %s. Use the jar for this Spark, if"
                  + " there is one, or remove dev.icebergudf.spark.IcebergUdfExtensions from spark.sql.extensions.")
              .formatted(String.join(", ", SUPPORTED), version));
    }
  }

  /** Spark 4.2 brought qualified names for table functions and for built-in functions. */
  static boolean isBefore42() {
    return isBefore41() || running().startsWith("4.1.");
  }

  /** Spark 4.1 brought geospatial types. */
  static boolean isBefore41() {
    return Stream.of("3.", "4.0.").anyMatch(running()::startsWith);
  }
}
