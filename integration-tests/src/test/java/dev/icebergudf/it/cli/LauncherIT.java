package dev.icebergudf.it.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the launcher builds, in a skeleton of a checkout with scripts for Maven and Java. */
class LauncherIT {
  @TempDir Path folder;
  private Path checkout;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.resolve("a checkout");
    for (String module :
        List.of(
            "udf-core",
            "udf-server",
            "udf-sandbox",
            "udf-cli",
            "trino-plugin",
            "spark-extension")) {
      Files.createDirectories(checkout.resolve(module + "/src/main"));
      Files.createDirectories(checkout.resolve(module + "/src/test"));
    }
    Files.createFile(checkout.resolve("pom.xml"));
    Files.createDirectory(checkout.resolve("bin"));
    Files.copy(
        CommandRun.ROOT.resolve("bin/iceberg-udf"),
        checkout.resolve("bin/iceberg-udf"),
        COPY_ATTRIBUTES);
    script("java", "printf '<%s>' \"$@\"");
    script(
        "mvn",
        """
        mkdir -p udf-cli/target trino-plugin/target/plugin spark-extension/target
        echo "[INFO] Building $4    [1/1]"
        echo "[INFO] BUILD SUCCESS"
        """);
  }

  @Test
  void buildsOnlyWhatTheCommandNeeds() throws Exception {
    assertThat(progressOf("validate", "test")).contains("Building udf-cli [1/1]");
    assertThat(progressOf("validate", "test")).isEmpty();
    assertThat(progressOf("test", "f", "--engine", "spark"))
        .contains("Building spark-extension [1/1]");
    assertThat(progressOf("demo")).contains("Building trino-plugin [1/1]");
  }

  @Test
  void buildsAgainAfterAChangeToTheSourceButNotToATest() throws Exception {
    progressOf("demo");
    change("udf-core/src/test/A.java");
    assertThat(progressOf("demo")).isEmpty();
    change("udf-core/src/main/A.java");
    assertThat(progressOf("demo")).contains("Building udf-cli,trino-plugin,spark-extension [1/1]");
  }

  @Test
  void passesArgumentsOnAndKeepsProgressOutOfTheOutput() throws Exception {
    assertThat(run("show", "a b", "*").expectStatus(0))
        .startsWith("<-D")
        .endsWith("/a checkout/udf-cli/target/udf-cli.jar><show><a b><*>");
  }

  @Test
  void leavesTheOptimizingCompilerOnForTheServer() throws Exception {
    assertThat(run("test").expectStatus(0)).contains("<-XX:TieredStopAtLevel=1>");
    assertThat(run("serve").expectStatus(0)).doesNotContain("<-XX:");
  }

  @Test
  void namesAMissingJdk25() throws Exception {
    script("mvn", "echo '[ERROR] Cannot find matching toolchain definitions'; exit 1");
    CommandRun run = run("demo");
    run.expectStatus(1);
    assertThat(run.err()).contains("Trino needs JDK 25");
  }

  @Test
  void refusesAnOldJava() throws Exception {
    Files.writeString(folder.resolve("tools/release"), "JAVA_VERSION=\"11.0.2\"\n");
    CommandRun run = run("demo");
    run.expectStatus(1);
    assertThat(run.err()).contains("JDK 17 or later is needed");
  }

  private String progressOf(String... arguments) throws Exception {
    CommandRun run = run(arguments);
    run.expectStatus(0);
    return run.err();
  }

  private CommandRun run(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add("JAVA_HOME=" + folder.resolve("tools"));
    command.add("PATH=" + folder.resolve("tools/bin") + ":" + System.getenv("PATH"));
    command.add("a checkout/bin/iceberg-udf");
    command.addAll(List.of(arguments));
    return CommandRun.start(Path.of("env"), folder, command.toArray(String[]::new));
  }

  private void change(String file) throws IOException {
    Files.setLastModifiedTime(
        Files.createFile(checkout.resolve(file)), FileTime.from(Instant.now().plusSeconds(5)));
  }

  private void script(String name, String text) throws IOException {
    Path file = Files.createDirectories(folder.resolve("tools/bin")).resolve(name);
    Files.writeString(file, "#!/bin/sh\n" + text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }
}
