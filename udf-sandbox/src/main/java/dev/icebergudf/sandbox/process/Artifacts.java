package dev.icebergudf.sandbox.process;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.ResourceBundle;

/** A program that is put together from Maven artifacts. */
public record Artifacts(String title, List<Coordinates> roots) {
  private static final ResourceBundle VERSIONS =
      ResourceBundle.getBundle(Artifacts.class.getPackageName() + ".versions");

  record Coordinates(String group, String artifact, String version, String classifier) {}

  public static Artifacts tableCatalog() {
    return new Artifacts(
        "Iceberg's REST catalog",
        List.of(
            jar("org.apache.iceberg", "iceberg-core", "iceberg"),
            new Coordinates("org.apache.iceberg", "iceberg-core", version("iceberg"), "tests"),
            jar("org.eclipse.jetty.ee10", "jetty-ee10-servlet", "jetty"),
            jar("org.xerial", "sqlite-jdbc", "sqlite"),
            jar("org.apache.hadoop", "hadoop-client-api", "hadoop"),
            jar("org.apache.hadoop", "hadoop-client-runtime", "hadoop")));
  }

  public static Artifacts trino(EngineRelease release) {
    return new Artifacts(
        release.toString(),
        List.of(new Coordinates("io.trino", "trino-main", release.version(), "")));
  }

  public static Artifacts trinoParser(EngineRelease release) {
    return new Artifacts(
        "the parser of " + release,
        List.of(new Coordinates("io.trino", "trino-parser", release.version(), "")));
  }

  public static Artifacts trinoConnector(EngineRelease release, String name) {
    return new Artifacts(
        "the " + name + " connector of " + release,
        List.of(new Coordinates("io.trino", "trino-" + name, release.version(), "")));
  }

  public static Artifacts spark(EngineRelease release) {
    String version = release.version();
    String line = version.substring(0, version.lastIndexOf('.'));
    return new Artifacts(
        release.toString(),
        List.of(
            new Coordinates("org.apache.spark", "spark-sql_" + release.scala(), version, ""),
            jar(
                "org.apache.iceberg",
                "iceberg-spark-runtime-" + line + "_" + release.scala(),
                "iceberg")));
  }

  /** The version that the build names for a program. */
  static String version(String key) {
    return VERSIONS.getString(key);
  }

  private static Coordinates jar(String group, String artifact, String versionKey) {
    return new Coordinates(group, artifact, version(versionKey), "");
  }

  /** A Maven project that depends on these artifacts. */
  String pom() {
    String dependency =
        """
        <dependency>
          <groupId>%s</groupId>
          <artifactId>%s</artifactId>
          <version>%s</version>
          <classifier>%s</classifier>
        </dependency>
        """;
    return """
    <project>
      <modelVersion>4.0.0</modelVersion>
      <groupId>dev.icebergudf</groupId>
      <artifactId>engine</artifactId>
      <version>1</version>
      <dependencies>%s</dependencies>
    </project>
    """
        .formatted(
            roots.stream()
                .map(
                    root ->
                        dependency.formatted(
                            root.group(), root.artifact(), root.version(), root.classifier()))
                .collect(joining()));
  }
}
