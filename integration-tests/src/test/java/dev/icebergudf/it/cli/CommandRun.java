package dev.icebergudf.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One run of a launcher, as a process of its own. */
record CommandRun(Process process, Path outFile, Path errFile, Path scratch) {
  static final Path ROOT = Path.of(System.getProperty("project.root"));

  private static final Duration TIMEOUT = Duration.ofMinutes(15);

  /** Tests run the archive, since the checkout's launcher could start a build within the build. */
  static Path unpackArchive(Path home) throws IOException, InterruptedException {
    Files.createDirectory(home);
    try (DirectoryStream<Path> archives =
        Files.newDirectoryStream(ROOT.resolve("distribution/target"), "*.tar.gz")) {
      String archive = archives.iterator().next().toString();
      start(Path.of("tar"), home, "-xzf", archive, "--strip-components=1").expectStatus(0);
    }
    return home;
  }

  static CommandRun start(Path launcher, Path folder, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    command.addAll(List.of(arguments));
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    Path scratch = Files.createTempDirectory(folder, "scratch ");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("TMPDIR", scratch.toString());
    return new CommandRun(builder.start(), out, err, scratch);
  }

  /** Waits for the end, and returns what was printed to standard output. */
  String expectStatus(int status) throws IOException, InterruptedException {
    boolean ended = process.waitFor(TIMEOUT);
    process.destroyForcibly();
    String out = Files.readString(outFile);
    assertThat(ended).as("ended in time: %s", err()).isTrue();
    assertThat(process.exitValue()).as("%s%n%s", out, err()).isEqualTo(status);
    return out;
  }

  String err() throws IOException {
    return Files.readString(errFile);
  }

  /** Waits for a line of progress, and returns the processes that have been started by then. */
  List<ProcessHandle> childrenOnce(String progress) throws IOException, InterruptedException {
    while (process.isAlive() && !err().contains(progress)) {
      Thread.sleep(Duration.ofMillis(50));
    }
    assertThat(err()).contains(progress);
    return process.descendants().toList();
  }
}
