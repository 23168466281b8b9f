package dev.icebergudf.cli.engines;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds an installed JDK by its version: Trino and Spark do not run on the same one. */
final class JdkFinder {
  private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d+)");

  private final Map<String, String> environment;
  private final List<Path> homes;
  private final List<Path> folders;

  /**
   * @param homes JDKs to try after those that the environment names
   * @param folders folders whose entries are JDKs, to try last
   */
  JdkFinder(Map<String, String> environment, List<Path> homes, List<Path> folders) {
    this.environment = environment;
    this.homes = homes;
    this.folders = folders;
  }

  static JdkFinder onThisMachine() {
    Path user = Path.of(System.getProperty("user.home"));
    return new JdkFinder(
        System.getenv(),
        List.of(Path.of(System.getProperty("java.home"))),
        Stream.of(
                "/usr/lib/jvm",
                "/usr/lib64/jvm",
                "/usr/java",
                "/opt/java",
                "/Library/Java/JavaVirtualMachines",
                "Library/Java/JavaVirtualMachines",
                ".sdkman/candidates/java",
                ".asdf/installs/java",
                ".jdks")
            .map(user::resolve)
            .toList());
  }

  /** Returns the home of a JDK that the engine runs on. */
  Path find(EngineKind engine) throws IOException {
    List<Integer> versions =
        switch (engine) {
          case TRINO -> List.of(25);
          case SPARK -> List.of(17, 21);
        };
    for (int version : versions) {
      String variable = "JAVA" + version + "_HOME";
      String named = environment.getOrDefault(variable, "");
      if (!named.isEmpty()) {
        if (!isJdk(Path.of(named), version)) {
          throw new EngineException(
              "%s is %s, which is not a JDK %d".formatted(variable, named, version));
        }
        return Path.of(named).toAbsolutePath();
      }
      for (Path home : candidates()) {
        if (isJdk(home, version)) {
          return home.toAbsolutePath();
        }
      }
    }
    throw new EngineException(
        "%s needs JDK %d, and none was found: install it, or set JAVA%<d_HOME to its folder"
            .formatted(engine, versions.get(0)));
  }

  private List<Path> candidates() throws IOException {
    List<Path> candidates = new ArrayList<>();
    Stream.ofNullable(environment.get("JAVA_HOME")).map(Path::of).forEach(candidates::add);
    candidates.addAll(homes);
    for (Path folder : folders) {
      if (Files.isDirectory(folder)) {
        try (Stream<Path> entries = Files.list(folder)) {
          entries
              .sorted()
              .forEach(entry -> candidates.addAll(List.of(entry, entry.resolve("Contents/Home"))));
        }
      }
    }
    return candidates;
  }

  private static boolean isJdk(Path home, int version) throws IOException {
    Path release = home.resolve("release");
    if (!Files.isRegularFile(release) || !Files.isExecutable(home.resolve("bin/java"))) {
      return false;
    }
    Matcher found = VERSION.matcher(Files.readString(release));
    return found.find() && Integer.parseInt(found.group(1)) == version;
  }
}
