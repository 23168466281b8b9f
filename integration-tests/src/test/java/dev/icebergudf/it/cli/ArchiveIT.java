package dev.icebergudf.it.cli;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The command-line archive, unpacked under a path with spaces and run through a symbolic link. */
class ArchiveIT {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path folder;

  private static Path home;
  private static Path launcher;

  @BeforeAll
  static void unpack() throws IOException, InterruptedException {
    home = CommandRun.unpackArchive(folder.resolve("my tools"));
    launcher = Files.createSymbolicLink(folder.resolve("udf"), Path.of("my tools/bin/iceberg-udf"));
  }

  @Test
  void demoShowsBothEnginesRowsAndStopsThem() throws IOException, InterruptedException {
    CommandRun demo = CommandRun.start(launcher, folder, "demo");
    List<ProcessHandle> children = demo.childrenOnce("Starting Spark");

    String out = demo.expectStatus(0);

    assertThat(out)
        .containsOnlyOnce("SELECT lake.privacy.blur(")
        .contains("Trino answers:", "Spark answers:");
    for (String row :
        List.of(
            "'a.' +DATE '2025-01-01' +1200",
            "DATE '2025-05-17' +415.25 +384.11",
            "'FY2026-Q1' +930.50",
            "'b\\*{3}@example.org' +2 +1285.75")) {
      assertThat(Pattern.compile(row).matcher(out).results()).as("%s in %s", row, out).hasSize(2);
    }
    assertThat(children).hasSize(3).noneMatch(ProcessHandle::isAlive);
    assertThat(demo.scratch()).isEmptyDirectory();
  }

  @Test
  void cleansUpWhenItIsToldToEnd() throws IOException, InterruptedException {
    CommandRun demo = CommandRun.start(launcher, folder, "demo");
    List<ProcessHandle> children = demo.childrenOnce("Starting Spark");

    demo.process().destroy();

    demo.expectStatus(143);
    assertThat(children).hasSize(3).noneMatch(ProcessHandle::isAlive);
    assertThat(demo.scratch()).isEmptyDirectory();
  }

  @Test
  void enginesEndWhenTheCommandIsKilled() throws IOException, InterruptedException {
    CommandRun demo = CommandRun.start(launcher, folder, "demo");
    List<ProcessHandle> children = demo.childrenOnce("Starting Spark");

    demo.process().destroyForcibly();

    assertThat(children)
        .hasSize(3)
        .allSatisfy(child -> assertThat(child.onExit()).succeedsWithin(60, SECONDS));
  }

  @Test
  void examplesPassInBothEngines() throws IOException, InterruptedException {
    String out =
        CommandRun.start(launcher, folder, "test", "my tools/examples", "--strict").expectStatus(0);

    assertThat(out)
        .containsPattern("privacy.blur +4 passed +4 passed +agree +600 agree")
        .containsPattern("sales.top_customers +2 passed +2 passed +agree")
        .contains(" passed, 0 failed, 0 skipped.");
  }

  @Test
  void publishesTheExamples() throws IOException, InterruptedException {
    assertThat(
            CommandRun.start(launcher, folder, "publish", "my tools/examples", "--store", "store")
                .expectStatus(0))
        .contains("create money.round_cash");
  }

  @Test
  void everyBundledLibraryHasItsLicence() throws IOException {
    String underApache = Files.readString(home.resolve("licenses/README.md"));
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(home.resolve("lib"))) {
      for (Path jar : jars) {
        String name = jar.getFileName().toString().replaceFirst("-\\d.*", "");
        assertThat(
                name.startsWith("udf-")
                    || Files.isDirectory(home.resolve("licenses/" + name))
                    || underApache.contains("`" + name + "`"))
            .as(name)
            .isTrue();
      }
    }
    assertThat(home.resolve("LICENSE")).content().contains("Apache License");
  }
}
