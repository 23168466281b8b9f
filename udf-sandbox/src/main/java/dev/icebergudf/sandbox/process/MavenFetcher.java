package dev.icebergudf.sandbox.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Fetches artifacts by running the user's own Maven, so that their mirrors, proxies, credentials
 * and local repository apply. Only the list of jars is kept here.
 */
record MavenFetcher(Path cache, Consumer<String> progress) {
  private static final String GOAL =
      "org.apache.maven.plugins:maven-dependency-plugin:3.9.0:build-classpath";
  private static final int FILES_PER_REPORT = 25;

  /** Returns the jars that the artifacts need at run time, in class path order. */
  List<Path> jars(Artifacts artifacts) throws IOException {
    Path list = cache.resolve(Hashing.sha256().hashString(artifacts.pom(), UTF_8) + ".classpath");
    if (!Files.exists(list) || !read(list).stream().allMatch(Files::exists)) {
      Path project = Files.createTempDirectory(Files.createDirectories(cache), "fetch-");
      try {
        Files.writeString(project.resolve("pom.xml"), artifacts.pom());
        // Maven before 3.9 does not lock the local repository.
        synchronized (MavenFetcher.class) {
          progress.accept("Fetching " + artifacts.title() + " with Maven (first use only)");
          resolve(artifacts.title(), project);
        }
        Files.move(project.resolve("classpath"), list, ATOMIC_MOVE);
      } finally {
        MoreFiles.deleteRecursively(project, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
    return read(list);
  }

  private void resolve(String title, Path project) throws IOException {
    Process maven = start(title, project);
    Thread stop = new Thread(maven::destroy);
    Runtime.getRuntime().addShutdownHook(stop);
    try (BufferedReader output = maven.inputReader(UTF_8)) {
      int files = 0;
      String cause = "";
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.contains("Downloaded from") && ++files % FILES_PER_REPORT == 0) {
          progress.accept("  " + files + " files downloaded");
        }
        if (!cause.startsWith("[ERROR]") && !line.isBlank()) {
          cause = line;
        }
      }
      if (maven.onExit().join().exitValue() != 0) {
        throw new EngineException("Maven could not fetch " + title + ": " + cause);
      }
    } finally {
      maven.destroy();
      Runtime.getRuntime().removeShutdownHook(stop);
    }
  }

  private static Process start(String title, Path project) {
    try {
      return new ProcessBuilder(
              "mvn",
              "-B",
              GOAL,
              "-DincludeScope=runtime",
              "-Dmdep.outputFile=classpath",
              "-DoutputEncoding=UTF-8")
          .directory(project.toFile())
          .redirectErrorStream(true)
          .start();
    } catch (IOException e) {
      throw new EngineException("Maven is needed to fetch " + title + ": put mvn on the PATH", e);
    }
  }

  private static List<Path> read(Path list) throws IOException {
    return Arrays.stream(Files.readString(list).split(File.pathSeparator)).map(Path::of).toList();
  }
}
