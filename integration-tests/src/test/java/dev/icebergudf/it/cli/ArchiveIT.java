package dev.icebergudf.it.cli;

import static dev.icebergudf.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The archives, each unpacked under a path with spaces and run through a symbolic link. */
@Tag("slow")
class ArchiveIT {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path folder;

  private static Path home;
  private static Path launcher;
  private static Path serverHome;

  @BeforeAll
  static void unpack() throws IOException, InterruptedException {
    home = CommandRun.unpackArchive(folder.resolve("my tools"));
    launcher = Files.createSymbolicLink(folder.resolve("udf"), Path.of("my tools/bin/iceberg-udf"));
    serverHome = Files.createDirectory(folder.resolve("my server"));
    try (DirectoryStream<Path> archives =
        Files.newDirectoryStream(
            CommandRun.ROOT.resolve("distribution/server/target"), "*.tar.gz")) {
      String archive = archives.iterator().next().toString();
      CommandRun.start(Path.of("tar"), serverHome, "-xzf", archive, "--strip-components=1")
          .expectStatus(0);
    }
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
  void theServerAloneServesWhatTheCommandPublishes() throws Exception {
    assertThat(
            CommandRun.start(launcher, folder, "publish", "my tools/examples", "--store", "store")
                .expectStatus(0))
        .contains("create money.round_cash");
    Path link =
        Files.createSymbolicLink(
            folder.resolve("serve"), Path.of("my server/bin/iceberg-udf-server"));

    CommandRun server = CommandRun.start(link, folder, "--store", "store", "--port", "0");
    try {
      eventually(
          () ->
              assertThat(server.outFile()).content().contains("Serving store at ").endsWith("\n"));
      String uri = Files.readString(server.outFile()).replace("Serving store at ", "").strip();
      assertThat(CommandRun.start(launcher, folder, "list", "--uri", uri).expectStatus(0))
          .contains("money.round_cash");
    } finally {
      server.process().destroy();
    }
    assertThat(CommandRun.start(link, folder, "--version").expectStatus(0))
        .matches("iceberg-udf-server \\d\\S+\n");
  }

  @Test
  void theServerHasNothingOfTheTester() {
    assertThat(serverHome.resolve("lib"))
        .isDirectoryContaining("glob:**/udf-server-*")
        .isDirectoryNotContaining(
            "glob:**/{udf-cli,udf-sandbox,trino,okhttp,kotlin,snakeyaml,*jgit}*");
  }

  @Test
  void theSchemaOfSourcesIsInTheArchive() {
    Path schema = Path.of("schema", "source.schema.json");
    assertThat(home.resolve(schema)).hasSameBinaryContentAs(CommandRun.ROOT.resolve(schema));
  }

  @Test
  void everyBundledLibraryHasItsLicence() throws IOException {
    assertLicensed(home);
    assertLicensed(serverHome);
  }

  private static void assertLicensed(Path home) throws IOException {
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
