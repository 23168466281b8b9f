package dev.icebergudf.trinozip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.sandbox.process.TrinoHome;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipCheckTest {
  @TempDir private Path scratch;
  private TrinoHome home;

  private final List<Path> tried = new ArrayList<>();
  private final ZipCheck passing =
      new ZipCheck(
          (trino, plugin, hasInliner) -> {
            assertThat(checked(plugin)).contains(trino.jars().spiVersion());
            return new TestReports(List.of());
          },
          line -> {});
  private final ZipCheck failing =
      new ZipCheck(
          (trino, plugin, hasInliner) -> {
            tried.add(plugin);
            throw new TrinoZipException("a test failed");
          },
          line -> {});

  @BeforeEach
  void install() throws IOException {
    home = Fixtures.home(scratch.resolve("trino"), "480-e.1");
  }

  @Test
  void marksAZipWithEachVersionThatItPassesOn() throws IOException {
    Path zip = Fixtures.zip(scratch.resolve("spi.zip"), "476", false);
    passing.check(home, zip);
    passing.check(Fixtures.home(scratch.resolve("newer"), "484"), zip);
    passing.check(home, zip);

    assertThat(checked(PluginZip.open(zip).extract(scratch))).containsExactly("480-e.1", "484");
  }

  @Test
  void leavesNoMarkedCopyAfterAFailure() throws IOException {
    Path zip = Fixtures.zip(scratch.resolve("full.zip"), "480-e.1", true);
    byte[] before = Files.readAllBytes(zip);

    assertThatThrownBy(() -> failing.check(home, zip)).hasMessage("a test failed");
    assertThat(zip).hasBinaryContent(before);
    assertThat(tried).hasSize(1).noneMatch(Files::exists);
  }

  @Test
  void refusesTheWrongFileBeforeItRunsAnything() throws IOException {
    Path other = Fixtures.zip(scratch.resolve("other.zip"), "483", true);
    Path inside = Fixtures.zip(home.folder().resolve("inside.zip"), "480-e.1", true);
    Path text = Files.writeString(scratch.resolve("text.zip"), "text");
    Path foreign = scratch.resolve("foreign.zip");
    Fixtures.jar(foreign, "README", "");

    assertThatThrownBy(() -> failing.check(home, other))
        .hasMessageContaining("made for Trino 483, and this is Trino 480-e.1");
    assertThatThrownBy(() -> failing.check(home, inside)).hasMessageContaining("copy the zip out");
    assertThatThrownBy(() -> failing.check(home, text)).hasMessageContaining("is not a zip of");
    assertThatThrownBy(() -> failing.check(home, foreign)).hasMessageContaining("is not a zip of");
    assertThat(tried).isEmpty();
  }

  private static List<String> checked(Path plugin) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(plugin.resolve("trino-plugin-1.0.jar"))) {
      return Files.readAllLines(jar.getPath(PluginZip.SHIM + "checked.txt"));
    }
  }
}
