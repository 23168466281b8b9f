package dev.icebergudf.cli.engines;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.ResourceBundle;

/** A program that is put together from Maven artifacts, at the versions that the build names. */
record Artifacts(String title, List<Coordinates> roots) {
  private static final ResourceBundle VERSIONS =
      ResourceBundle.getBundle(Artifacts.class.getPackageName() + ".versions");

  static final String TRINO_VERSION = VERSIONS.getString("trino");

  record Coordinates(String group, String artifact, String version, String classifier) {}

  static Artifacts tableCatalog() {
    return new Artifacts(
        "Iceberg's REST catalog",
        List.of(
            jar("org.apache.iceberg", "iceberg-core", "iceberg"),
            new Coordinates(
                "org.apache.iceberg", "iceberg-core", VERSIONS.getString("iceberg"), "tests"),
            jar("org.eclipse.jetty.ee10", "jetty-ee10-servlet", "jetty"),
            jar("org.xerial", "sqlite-jdbc", "sqlite"),
            jar("org.apache.hadoop", "hadoop-client-api", "hadoop"),
            jar("org.apache.hadoop", "hadoop-client-runtime", "hadoop")));
  }

  static Artifacts trino() {
    return new Artifacts("Trino " + TRINO_VERSION, List.of(jar("io.trino", "trino-main", "trino")));
  }

  static Artifacts trinoConnector(String name) {
    return new Artifacts(
        "Trino's " + name + " connector", List.of(jar("io.trino", "trino-" + name, "trino")));
  }

  static Artifacts spark() {
    String version = VERSIONS.getString("spark");
    String line = version.substring(0, version.lastIndexOf('.'));
    return new Artifacts(
        "Spark " + version,
        List.of(
            jar("org.apache.spark", "spark-sql_2.13", "spark"),
            jar("org.apache.iceberg", "iceberg-spark-runtime-" + line + "_2.13", "iceberg")));
  }

  private static Coordinates jar(String group, String artifact, String versionKey) {
    return new Coordinates(group, artifact, VERSIONS.getString(versionKey), "");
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
