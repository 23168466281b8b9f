package dev.icebergudf.sandbox.process;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.ResourceBundle;

/**
 * A program that is put together from Maven artifacts.
 *
 * @param roots coordinates of the form {@code group:artifact:version[:classifier]}
 */
public record Artifacts(String title, List<String> roots) {
  private static final ResourceBundle VERSIONS =
      ResourceBundle.getBundle(Artifacts.class.getPackageName() + ".versions");

  private static final String PROJECT =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>dev.icebergudf</groupId>
        <artifactId>engine</artifactId>
        <version>1</version>
        <dependencies>%s</dependencies>
      </project>
      """;
  private static final String DEPENDENCY =
      """
      <dependency>
        <groupId>%s</groupId>
        <artifactId>%s</artifactId>
        <version>%s</version>
        <classifier>%s</classifier>
      </dependency>
      """;

  public static Artifacts tableCatalog() {
    return new Artifacts(
        "Iceberg's REST catalog",
        List.of(
            "org.apache.iceberg:iceberg-core:" + version("iceberg"),
            "org.apache.iceberg:iceberg-core:" + version("iceberg") + ":tests",
            "org.eclipse.jetty.ee10:jetty-ee10-servlet:" + version("jetty"),
            "org.xerial:sqlite-jdbc:" + version("sqlite"),
            "org.apache.hadoop:hadoop-client-api:" + version("hadoop"),
            "org.apache.hadoop:hadoop-client-runtime:" + version("hadoop")));
  }

  /** A module of Trino, such as {@code main} or {@code iceberg}. */
  public static Artifacts trino(String title, String module, EngineRelease release) {
    return new Artifacts(title, List.of("io.trino:trino-" + module + ":" + release.version()));
  }

  public static Artifacts spark(EngineRelease release) {
    String version = release.version();
    String line = version.substring(0, version.lastIndexOf('.')) + "_" + release.scala();
    return new Artifacts(
        release.toString(),
        List.of(
            "org.apache.spark:spark-sql_" + release.scala() + ":" + version,
            "org.apache.iceberg:iceberg-spark-runtime-" + line + ":" + version("iceberg")));
  }

  public static Artifacts parser(EngineRelease release) {
    return switch (release.dialect()) {
      case TRINO -> trino("the parser of " + release, "parser", release);
      case SPARK -> spark(release);
    };
  }

  /** The version that the build names for a program. */
  static String version(String key) {
    return VERSIONS.getString(key);
  }

  /** A Maven project that depends on these artifacts. */
  String pom() {
    return PROJECT.formatted(roots.stream().map(Artifacts::dependency).collect(joining()));
  }

  /** The added colon gives an empty classifier where there is none. */
  private static String dependency(String coordinates) {
    return DEPENDENCY.formatted(Splitter.on(':').splitToList(coordinates + ":").toArray());
  }
}
