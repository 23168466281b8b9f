package dev.icebergudf.sandbox.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdkFinderTest {
  @TempDir Path folder;

  @Test
  void findsEachEnginesJdkByItsReleaseFile() throws IOException {
    jdk("installed/jdk-25", "11.0.2");
    Path spark = jdk("installed/a", "17.0.15");
    Path trino = jdk("installed/b.jdk/Contents/Home", "25");

    assertThat(find(Dialect.SPARK, Map.of())).isEqualTo(spark);
    assertThat(find(Dialect.TRINO, Map.of())).isEqualTo(trino);
  }

  @Test
  void prefersWhatTheEnvironmentNames() throws IOException {
    jdk("installed/a", "25.0.1");
    String home = jdk("home", "25.0.1").toString();
    String named = jdk("named", "25.0.1").toString();

    assertThat(find(Dialect.TRINO, Map.of("JAVA_HOME", home))).hasToString(home);
    assertThat(find(Dialect.TRINO, Map.of("JAVA_HOME", home, "JAVA25_HOME", named)))
        .hasToString(named);
  }

  @Test
  void runsSparkOn21WhereThereIsNo17() throws IOException {
    Path jdk = jdk("installed/a", "21.0.4");
    assertThat(find(Dialect.SPARK, Map.of())).isEqualTo(jdk);
  }

  @Test
  void namesTheMissingJdk() throws IOException {
    jdk("installed/a", "17.0.15");
    assertThatThrownBy(() -> find(Dialect.TRINO, Map.of()))
        .hasMessage(
            "Trino needs JDK 25, and none was found: install it, or set JAVA25_HOME to its folder");
  }

  @Test
  void refusesAVariableThatNamesAnotherVersion() throws IOException {
    jdk("installed/a", "25");
    Path wrong = jdk("wrong", "21");
    assertThatThrownBy(() -> find(Dialect.TRINO, Map.of("JAVA25_HOME", wrong.toString())))
        .hasMessage("JAVA25_HOME is " + wrong + ", which is not a JDK 25");
  }

  private Path find(Dialect engine, Map<String, String> environment) throws IOException {
    return new JdkFinder(
            environment, List.of(), List.of(folder.resolve("absent"), folder.resolve("installed")))
        .find(engine.title(), EngineRelease.jdks(engine));
  }

  private Path jdk(String path, String version) throws IOException {
    Path home = folder.resolve(path);
    Files.createFile(Files.createDirectories(home.resolve("bin")).resolve("java"))
        .toFile()
        .setExecutable(true);
    Files.writeString(
        home.resolve("release"), "IMPLEMENTOR=\"x\"\nJAVA_VERSION=\"" + version + "\"\n");
    return home;
  }
}
