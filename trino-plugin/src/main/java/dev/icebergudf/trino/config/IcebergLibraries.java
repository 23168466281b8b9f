package dev.icebergudf.trino.config;

import com.google.common.base.Suppliers;
import io.trino.spi.Plugin;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Finds an AuthManager or a TLSConfigurer among this plugin's jars, or else among those of Trino's
 * Iceberg connector, which has the cloud SDKs. One from there runs wholly on that connector's jars.
 */
public final class IcebergLibraries extends ClassLoader {
  /** One for all catalogs, so that the SDKs are loaded once. */
  public static final ClassLoader INSTANCE =
      new IcebergLibraries(
          IcebergLibraries.class.getClassLoader(), () -> ownFolder().resolveSibling("iceberg"));

  private final Supplier<ClassLoader> connector;

  IcebergLibraries(ClassLoader plugin, Supplier<Path> connectorFolder) {
    super("iceberg-udf-libraries", plugin);
    this.connector = Suppliers.memoize(() -> new ConnectorJars(jarsIn(connectorFolder.get())));
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    return connector.get().loadClass(name);
  }

  private static Path ownFolder() {
    try {
      URL jar = IcebergLibraries.class.getProtectionDomain().getCodeSource().getLocation();
      return Path.of(jar.toURI()).resolveSibling("");
    } catch (URISyntaxException e) {
      throw new IllegalStateException("The plugin is not in a folder", e);
    }
  }

  private static URL[] jarsIn(Path folder) {
    List<URL> jars = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
        for (Path file : files) {
          jars.add(file.toUri().toURL());
        }
      } catch (IOException e) {
        throw new IllegalStateException("Cannot list " + folder + ": " + e);
      }
    }
    return jars.stream().sorted(Comparator.comparing(URL::toString)).toArray(URL[]::new);
  }

  /** A plugin's jars leave out what the server gives, such as the SPI and Jackson's annotations. */
  private static final class ConnectorJars extends URLClassLoader {
    ConnectorJars(URL[] jars) {
      super("iceberg-udf-iceberg", jars, ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try {
        return super.findClass(name);
      } catch (ClassNotFoundException e) {
        return Plugin.class.getClassLoader().loadClass(name);
      }
    }
  }
}
