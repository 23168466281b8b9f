package dev.icebergudf.sandbox.process;

import com.google.common.base.Splitter;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A release of an engine, such as Trino 476 or Spark 3.5.10.
 *
 * @param home the installation that it runs from. With none, Maven fetches its jars.
 */
public record EngineRelease(Dialect dialect, String version, Optional<TrinoHome> home) {
  private static final Pattern TRINO = Pattern.compile("(\\d{3,4})(?:[-.][\\w.-]+)?");
  private static final Pattern SPARK =
      Pattern.compile("(\\d\\.\\d{1,2}\\.\\d{1,3})(?:[-.][\\w.-]+)?");

  /** A vendor's label, as in {@code 479-amzn-1}, is left out of the version. */
  public EngineRelease {
    Matcher label = (dialect == Dialect.TRINO ? TRINO : SPARK).matcher(version);
    if (!label.matches()) {
      throw new IllegalArgumentException(
          "'%s' is no version of %s: write one like %s"
              .formatted(version, dialect.title(), Artifacts.version(dialect.toString())));
    }
    version = label.group(1);
  }

  public EngineRelease(Dialect dialect, String version) {
    this(dialect, version, Optional.empty());
  }

  public static EngineRelease installedIn(TrinoHome home) {
    return new EngineRelease(Dialect.TRINO, home.jars().version(), Optional.of(home));
  }

  /** The release that the build names, whose plugin the command line comes with. */
  public static EngineRelease standard(Dialect dialect) {
    return new EngineRelease(dialect, Artifacts.version(dialect.toString()));
  }

  /**
   * Whether it starts with the catalog of tables. The connectors of Trino 477 to 482 cannot be
   * fetched, so those run only functions that read no table, unless they are installed.
   */
  public boolean hasTables() {
    return home.map(installed -> installed.plugin("iceberg").isPresent())
        .orElse(dialect != Dialect.TRINO || major() < 477 || major() > 482);
  }

  /** The versions of Java that an engine runs on, the preferred one first. */
  public static List<Integer> jdks(Dialect dialect) {
    return switch (dialect) {
      case TRINO -> List.of(25);
      case SPARK -> List.of(17, 21);
    };
  }

  /** The first number of the version. */
  public int major() {
    return Integer.parseInt(Splitter.on('.').splitToList(version).get(0));
  }

  /** The version of Scala that this Spark is built with. */
  String scala() {
    return major() < 4 ? "2.12" : "2.13";
  }

  @Override
  public String toString() {
    return dialect.title() + " " + version;
  }
}
