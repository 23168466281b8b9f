package dev.icebergudf.trinozip;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import dev.icebergudf.sandbox.process.TrinoHome;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZipBuilderTest {
  @TempDir private Path scratch;
  private Checkout checkout;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = new Checkout(scratch.resolve("checkout"), "1.0");
    for (String folder :
        List.of(
            "src/main",
            "src/since-482",
            "src/before-482",
            "inliner/src/since-480",
            "inliner/src/before-480")) {
      Files.createDirectories(checkout.connector().resolve(folder));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "477, trino477, before, before",
    "479-amzn-1, trino479, before, before",
    "480-e.1, trino480, since, before",
    "1000, trino1000, since, since"
  })
  void takesTheNearestSideOfEachShim(String version, String name, String of480, String of482)
      throws IOException {
    ZipTarget target = ZipTarget.installed(Fixtures.home(scratch.resolve("trino"), version), true);
    assertThat(target.name()).isEqualTo(name);
    assertThat(prepare(target, nearest(target)))
        .contains("-Dtrino.label=" + version, "-Dtrino.480=" + of480, "-Dtrino.482=" + of482);
  }

  @Test
  void theOtherSideOfAShimMakesAZipThatNeedsACheck() throws IOException {
    ZipTarget target = ZipTarget.installed(Fixtures.home(scratch.resolve("trino"), "481"), true);
    Shims nearest = nearest(target);
    Path shim = checkout.connector().resolve("src/before-482/java/ChangedIn482.java");
    Path logic = checkout.connector().resolve("src/main/java/Logic.java");

    assertThat(nearest.avoiding(List.of(logic))).isEqualTo(nearest);
    assertThat(prepare(target, nearest.avoiding(List.of(shim, logic))))
        .contains("-Dtrino.label=481-fork", "-Dtrino.480=since", "-Dtrino.482=since");
  }

  @Test
  void takesAllOfTrinoFromTheInstallation() throws IOException {
    TrinoHome home = Fixtures.home(scratch.resolve("my trino 100%"), "484");
    Path folder = checkout.connector().resolve("target/trino-home");
    Fixtures.jar(folder.resolve("parser/trino-parser-480.jar"), "stale", "");

    ZipTarget target = ZipTarget.installed(home, false);
    assertThat(prepare(target, nearest(target)))
        .contains("-Dtrino.jackson.version=2.21.1", "-Dtrino.inliner=false");
    assertThat(MoreFiles.listFiles(folder.resolve("parser")))
        .map(jar -> jar.getFileName().toString())
        .containsExactlyInAnyOrder(
            "trino-parser-484.jar", "trino-grammar-484.jar", "antlr4-runtime-4.13.2.jar");
    try (JarFile jar = new JarFile(folder.resolve("trino-classpath.jar").toFile())) {
      assertThat(
              Splitter.on(' ').split(jar.getManifest().getMainAttributes().getValue("Class-Path")))
          .map(entry -> Path.of(URI.create(entry)))
          .containsExactlyElementsOf(home.jars().paths());
    }
  }

  private Shims nearest(ZipTarget target) throws IOException {
    return Shims.nearest(List.of(checkout.connector(), checkout.inliner()), target.jars().number());
  }

  private List<String> prepare(ZipTarget target, Shims shims) throws IOException {
    return new ZipBuilder(checkout, line -> {}).prepare(target, shims);
  }
}
