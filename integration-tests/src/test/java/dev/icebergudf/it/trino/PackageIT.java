package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** What the build packages for Trino. */
class PackageIT {
  @Test
  void theZipHasTheLicenceOfEveryJar() throws IOException {
    List<String> names = zipEntries();
    assertThat(names).contains("iceberg-udf/LICENSE", "iceberg-udf/licenses/README.md");
    String licences = Files.readString(PluginDirectory.PATH.resolve("licenses/README.md"));
    assertThat(names.stream().filter(name -> name.endsWith(".jar")))
        .isNotEmpty()
        .map(name -> name.replaceAll("^iceberg-udf/|(-\\d.*)?\\.jar$", ""))
        .allSatisfy(artifact -> assertThat(licences).contains("`" + artifact + "`"));
  }

  @Test
  void theInlinerAddsNoOtherPackageToTheServer() throws IOException {
    try (JarFile jar = new JarFile(PluginDirectory.INLINER.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("dev/icebergudf/trino/inliner/"));
    }
  }

  private static List<String> zipEntries() throws IOException {
    Path target = PluginDirectory.PATH.getParent().getParent();
    try (DirectoryStream<Path> zips = Files.newDirectoryStream(target, "iceberg-udf-trino-*.zip");
        ZipFile zip = new ZipFile(Iterables.getOnlyElement(zips).toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
