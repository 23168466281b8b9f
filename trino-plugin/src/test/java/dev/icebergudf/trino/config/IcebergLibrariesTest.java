package dev.icebergudf.trino.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.trino.spi.Plugin;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergLibrariesTest {
  private static final String NAME = Splitter.class.getName();

  @TempDir Path folder;

  @Test
  void takesFromTheConnectorsFolderOnlyWhatThePluginLacks() throws Exception {
    Path jar = Path.of(Splitter.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Files.copy(jar, folder.resolve("a library.jar"));

    ClassLoader withIt = new IcebergLibraries(getClass().getClassLoader(), () -> folder);
    assertThat(withIt.loadClass(NAME)).isSameAs(Splitter.class);

    Class<?> found =
        new IcebergLibraries(ClassLoader.getPlatformClassLoader(), () -> folder).loadClass(NAME);
    assertThat(found).isNotSameAs(Splitter.class);
    assertThat(found.getClassLoader().loadClass(Plugin.class.getName())).isSameAs(Plugin.class);
  }

  @Test
  void aServerWithNoIcebergConnectorLacksTheClass() {
    ClassLoader libraries =
        new IcebergLibraries(getClass().getClassLoader(), () -> folder.resolve("iceberg"));
    assertThatThrownBy(() -> libraries.loadClass("com.example.Auth"))
        .isInstanceOf(ClassNotFoundException.class);
  }
}
