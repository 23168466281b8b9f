package dev.icebergudf.trinozip;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** This project's sources, in which Maven is run. */
record Checkout(Path root, String version) {
  Path connector() {
    return root.resolve("trino-plugin");
  }

  Path inliner() {
    return connector().resolve("inliner");
  }

  /** Where a zip is released, given a name such as {@code trino479}. */
  Path zip(String name) {
    return root.resolve("target/release/iceberg-udf-%s-%s.zip".formatted(name, version));
  }

  Path log(String name) {
    return root.resolve("target/trino-zip/" + name + ".log");
  }

  /** The oldest release of Trino that the project's own tests run on. */
  String oldestTested() throws IOException {
    Path list = connector().resolve("src/main/resources/" + PluginZip.SHIM + "tested.txt");
    return Files.readAllLines(list).get(0);
  }

  /** Runs Maven, and says whether it succeeded. Each line goes to the log and to the reader. */
  boolean maven(List<String> arguments, Path log, Consumer<String> reader) throws IOException {
    List<String> command = new ArrayList<>(List.of("mvn", "-B", "-Dmaven.javadoc.skip"));
    command.addAll(arguments);
    MoreFiles.createParentDirectories(log);
    Process maven =
        new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true).start();
    Thread stop = new Thread(maven::destroy);
    Runtime.getRuntime().addShutdownHook(stop);
    try (BufferedReader output = maven.inputReader(UTF_8);
        Writer file = Files.newBufferedWriter(log)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        file.append(line).append('\n').flush();
        reader.accept(line);
      }
      return maven.onExit().join().exitValue() == 0;
    } finally {
      maven.destroy();
    }
  }

  /** Deletes what an earlier build has left in a folder, if anything. */
  static void clean(Path folder) throws IOException {
    if (Files.exists(folder)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
