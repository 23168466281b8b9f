package dev.icebergudf.trinozip;

import com.google.common.io.MoreFiles;
import dev.icebergudf.sandbox.process.TrinoHome;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Installations and zips that have only the files by which they are known. */
final class Fixtures {
  private Fixtures() {}

  static TrinoHome home(Path folder, String version) throws IOException {
    Path lib = folder.resolve("lib");
    server(lib.resolve("io.trino_trino-main-" + version + ".jar"), 25);
    spi(lib.resolve("io.trino_trino-spi-" + version + ".jar"), version);
    jar(
        lib.resolve("io.trino_trino-parser-" + version + ".jar"),
        "io/trino/sql/parser/SqlParser.class",
        "");
    jar(
        lib.resolve("trino-grammar-" + version + ".jar"),
        "io/trino/grammar/sql/SqlBaseLexer.class",
        "");
    jar(lib.resolve("org.antlr_antlr4-runtime-4.13.2.jar"), "org/antlr/v4/runtime/Lexer.class", "");
    jar(
        lib.resolve("com.fasterxml.jackson.core_jackson-databind-2.21.1-vendor.jar"),
        "com/fasterxml/jackson/databind/ObjectMapper.class",
        "");
    return TrinoHome.open(folder);
  }

  /** Its class file is a header alone, which ends with the major version for a Java. */
  static void server(Path file, int java) throws IOException {
    jar(file, "io/trino/server/Server.class", "\0".repeat(7) + (char) (java + 44));
  }

  static void spi(Path file, String version) throws IOException {
    jar(file, "io/trino/spi/trino-spi-version.txt", version + "\n");
  }

  static Path zip(Path file, String version, boolean hasInliner) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
      jar(
          zip.getPath("iceberg-udf/trino-plugin-1.0.jar"),
          PluginZip.SHIM + "build.properties",
          "trino=%s\ninliner=%s\n".formatted(version, hasInliner));
    }
    return file;
  }

  static void jar(Path file, String entry, String text) throws IOException {
    MoreFiles.createParentDirectories(file);
    try (FileSystem jar = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
      MoreFiles.createParentDirectories(jar.getPath(entry));
      Files.writeString(jar.getPath(entry), text);
    }
  }
}
