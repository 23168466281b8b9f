package dev.icebergudf.sandbox.process;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds an installed JDK by its version: Trino and Spark do not run on the same one. {@code
 * bin/find-jdk} runs this file as source before anything is built, so it uses only the JDK.
 *
 * @param homes JDKs to try after those that the environment names
 * @param folders folders whose entries are JDKs, to try last
 */
record JdkFinder(Map<String, String> environment, List<Path> homes, List<Path> folders) {
  private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d+)");

  /** Prints the home of a JDK, given who needs it and its version. */
  public static void main(String[] args) {
    try {
      System.out.println(onThisMachine().find(args[0], List.of(Integer.valueOf(args[1]))));
    } catch (IOException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(1);
    }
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

  /**
   * Returns the home of a JDK of the first version that is installed.
   *
   * @param user the program that needs it, for the error
   */
  Path find(String user, List<Integer> versions) throws IOException {
    for (int version : versions) {
      String variable = "JAVA" + version + "_HOME";
      String named = environment.getOrDefault(variable, "");
      if (!named.isEmpty()) {
        if (!isJdk(Path.of(named), version)) {
          throw new FileNotFoundException(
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
    throw new FileNotFoundException(
        "%s needs JDK %d, and none was found: install it, or set JAVA%<d_HOME to its folder"
            .formatted(user, versions.get(0)));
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
