package dev.icebergudf.it.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.EngineConfig;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.process.TrinoHome;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.testing.CatalogServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The check of a zip starts an installed Trino this way, perhaps beside the one that is live. */
@Tag("slow")
class InstalledTrinoIT {
  @TempDir private Path scratch;

  @Test
  void itRunsACallAndChangesNothingUnderItsFolder() throws IOException {
    Path folder = install(scratch.resolve("trino server"));
    Map<Path, List<Long>> before = sizesAndTimes(folder);

    EngineRelease release = EngineRelease.installedIn(TrinoHome.open(folder));
    try (CatalogServer functions = new CatalogServer();
        Sandbox sandbox = Sandbox.start(line -> {})) {
      functions.define("lib.twice(n:int) table<n:int>").is("SELECT n * 2");
      EngineConfig config =
          sandbox.configure(release).addFunctions(URI.create(functions.uri()), Map.of());
      try (Engine trino = sandbox.start(config)) {
        assertThat(trino.run("SELECT * FROM TABLE(udf.lib.twice(21))"))
            .isInstanceOfSatisfying(
                Result.Rows.class, rows -> assertThat(rows.rows()).hasToString("[[42]]"));
      }
    }

    assertThat(release.hasTables()).isFalse();
    assertThat(sizesAndTimes(folder)).isEqualTo(before);
  }

  /** Its own configuration would stop Trino, if it were read. */
  private static Path install(Path folder) throws IOException {
    Path lib = Files.createDirectories(folder.resolve("lib"));
    Path etc = Files.createDirectories(folder.resolve("etc"));
    Files.writeString(etc.resolve("config.properties"), "no.such.setting=true");
    try (Launcher launcher = new Launcher(line -> {})) {
      List<Path> jars =
          launcher.fetch(Artifacts.trino("Trino", "main", EngineRelease.standard(Dialect.TRINO)));
      // Two groups may have a jar of one name.
      for (int i = 0; i < jars.size(); i++) {
        Files.copy(jars.get(i), lib.resolve("group" + i + "_" + jars.get(i).getFileName()));
      }
    }
    return folder;
  }

  private static Map<Path, List<Long>> sizesAndTimes(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.collect(
          toMap(
              file -> file, file -> List.of(file.toFile().length(), file.toFile().lastModified())));
    }
  }
}
