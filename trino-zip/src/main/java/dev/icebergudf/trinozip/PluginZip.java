package dev.icebergudf.trinozip;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * A zip of the plugin. It reads and writes the resources that the plugin's {@code PluginBuild}
 * reads.
 *
 * @param trinoVersion the version that it was compiled against
 */
record PluginZip(Path file, String trinoVersion, boolean hasInliner) {
  /** The folder of those resources, in the connector's jar. */
  static final String SHIM = "dev/icebergudf/trino/shim/";

  private static final String FOLDER = "iceberg-udf";

  static PluginZip open(Path file) throws IOException {
    Properties build = new Properties();
    try (FileSystem zip = FileSystems.newFileSystem(file);
        FileSystem jar = FileSystems.newFileSystem(connectorJar(zip));
        InputStream properties = Files.newInputStream(jar.getPath(SHIM + "build.properties"))) {
      build.load(properties);
    }
    return new PluginZip(
        file, build.getProperty("trino", ""), Boolean.parseBoolean(build.getProperty("inliner")));
  }

  /** Lets the plugin start on a server whose SPI gives this version. */
  void markChecked(String spiVersion) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(file);
        FileSystem jar = FileSystems.newFileSystem(connectorJar(zip))) {
      Path checked = jar.getPath(SHIM + "checked.txt");
      if (!Files.exists(checked) || !Files.readAllLines(checked).contains(spiVersion)) {
        Files.writeString(checked, spiVersion + "\n", CREATE, APPEND);
      }
    }
  }

  /** Unzips it into a folder, and returns the plugin's folder there. */
  Path extract(Path into) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(file);
        Stream<Path> entries = Files.walk(zip.getPath(FOLDER))) {
      List<Path> files = entries.filter(Files::isRegularFile).toList();
      for (Path entry : files) {
        Path copy = into.resolve(entry.toString());
        MoreFiles.createParentDirectories(copy);
        Files.copy(entry, copy);
      }
    }
    return into.resolve(FOLDER);
  }

  private static Path connectorJar(FileSystem zip) throws IOException {
    String name = "trino-plugin-*.jar";
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(zip.getPath(FOLDER), name)) {
      for (Path jar : jars) {
        return jar;
      }
    }
    throw new NoSuchFileException(FOLDER + "/" + name);
  }
}
