package dev.icebergudf.it.trino;

import com.google.inject.Key;
import io.trino.metadata.HandleResolver;
import io.trino.server.PluginClassLoader;
import io.trino.server.PluginManager;
import io.trino.server.testing.TestingTrinoServer;
import io.trino.spi.Plugin;
import java.io.IOException;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The packaged plugin, loaded as a server loads it: through Trino's isolated class loader. */
final class PluginDirectory {
  static final Path PATH =
      Path.of(System.getProperty("project.root"), "trino-plugin/target/plugin/iceberg-udf");

  static final Path INLINER = PATH.resolve("trino-inliner.jar");

  private PluginDirectory() {}

  static Plugin load() throws IOException {
    List<URL> urls = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(PATH)) {
      for (Path file : files) {
        urls.add(file.toUri().toURL());
      }
    }
    ClassLoader loader = PluginManager.createClassLoader("iceberg-udf", urls);
    return ServiceLoader.load(Plugin.class, loader).findFirst().orElseThrow();
  }

  static void installIn(TestingTrinoServer server) throws IOException {
    Plugin plugin = load();
    server
        .getInstance(Key.get(HandleResolver.class))
        .registerClassLoader((PluginClassLoader) plugin.getClass().getClassLoader());
    server.installPlugin(plugin);
  }
}
