package dev.icebergudf.trinozip;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is wrong with a folder or with the arguments is said before anything is built. */
class MainTest {
  @TempDir private Path scratch;
  private Path home;
  private Path lib;

  @BeforeEach
  void install() throws IOException {
    home = Fixtures.home(scratch.resolve("trino server"), "480-e.1").folder();
    lib = home.resolve("lib");
  }

  @Test
  void refusesAFolderThatIsNoInstallation() throws IOException {
    assertBuildFails(scratch.resolve("none")).contains("none is not a folder");
    assertBuildFails(scratch).contains("has no lib/");
    assertBuildFails(lib).contains("give the folder above it");
    Files.delete(lib.resolve("io.trino_trino-main-480-e.1.jar"));
    assertBuildFails(home).contains("no jar of trino-main");
  }

  @Test
  void refusesHalfAnUpgrade() throws IOException {
    Fixtures.spi(lib.resolve("io.trino_trino-spi-481.jar"), "481");
    assertBuildFails(home).contains("more than one jar of trino-spi", "spi-481", "spi-480-e.1");
    Files.delete(lib.resolve("io.trino_trino-spi-480-e.1.jar"));
    assertBuildFails(home).contains("mixes releases", "480-e.1", "481");
  }

  @Test
  void refusesJarsThatItCannotUse() throws IOException {
    Fixtures.server(lib.resolve("io.trino_trino-main-480-e.1.jar"), 29);
    assertBuildFails(home).contains("Trino 480-e.1 needs Java 29");
    Fixtures.spi(lib.resolve("io.trino_trino-spi-480-e.1.jar"), "testversion");
    assertBuildFails(home).contains("'testversion', which is no release");
    Files.writeString(lib.resolve("cut.jar"), "PK");
    assertBuildFails(home).contains("cut.jar cannot be read");
  }

  @Test
  void checksTheZipOfThatReleaseByDefault() {
    assertFails(1, "check", "--trino-home", home.toString())
        .contains("iceberg-udf-trino480-1.0.zip is missing", "bin/release --trino-home");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "check",
        "build",
        "build trino",
        "build trino479 --spi-only",
        "build trino479 --trino-home x"
      })
  void showsItsUsage(String arguments) {
    assertFails(2, arguments.isEmpty() ? new String[0] : arguments.split(" "))
        .contains("Usage: bin/trino-zip");
  }

  private AbstractStringAssert<?> assertBuildFails(Path folder) {
    return assertFails(1, "build", "--trino-home", folder.toString())
        .startsWith("error: ")
        .hasLineCount(1);
  }

  private AbstractStringAssert<?> assertFails(int status, String... arguments) {
    StringWriter errors = new StringWriter();
    Checkout checkout = new Checkout(scratch.resolve("checkout"), "1.0");
    assertThat(Main.commandLine(checkout).setErr(new PrintWriter(errors)).execute(arguments))
        .isEqualTo(status);
    return assertThat(errors.toString());
  }
}
