package dev.icebergudf.cli.site;

import static dev.icebergudf.cli.Workspace.run;
import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files {@code docs} writes, replaces and removes. */
class SiteFolderTest {
  private Workspace workspace;
  private Sites site;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    site = new Sites(workspace);
    workspace.write("n/f.yaml", scalar("x"));
  }

  @Test
  void aRerunRemovesOnlyItsOwnOldPages() throws IOException {
    List<Path> gone =
        List.of(
            workspace.write("n/gone.yaml", scalar("x")),
            workspace.write("n/edited.yaml", scalar("x")));
    site.docs().succeeded();
    Files.copy(site.fileOf("n.gone"), site.fileOf("n.copy"));
    Files.createSymbolicLink(site.fileOf("n.link"), site.fileOf("n.f"));
    Files.writeString(
        site.fileOf("n.edited"), "<!-- Mine. -->" + Files.readString(site.fileOf("n.edited")));
    Files.createFile(site.fileOf("n.empty"));
    Files.writeString(site.folder().resolve("CNAME"), "mine");
    Path inner = Files.createDirectory(site.fileOf("n.folder"));
    for (Path source : gone) {
      Files.delete(source);
    }

    assertThat(site.docs().succeeded()).startsWith("Pages: 1 written, 1 removed.");

    assertThat(site.files())
        .containsOnlyKeys(
            "CNAME",
            "index.html",
            "site.css",
            "site.js",
            "n-f.html",
            "n-copy.html",
            "n-link.html",
            "n-edited.html",
            "n-empty.html");
    assertThat(inner).isDirectory();
  }

  @Test
  void theSameSourcesGiveTheSameBytesEvenAfterGitChangedTheLineEnds() throws IOException {
    site.docs().succeeded();
    Map<String, String> first = site.files();
    for (Map.Entry<String, String> file : first.entrySet()) {
      Files.writeString(
          site.folder().resolve(file.getKey()), file.getValue().replace("\n", "\r\n"));
    }

    site.docs().succeeded();

    assertThat(site.files()).isEqualTo(first);
  }

  @Test
  void aPageOfAnEarlierReleaseIsKnownByItsStamp() throws IOException {
    Files.createDirectory(site.folder());
    Files.writeString(
        site.fileOf("n.old"),
        "old\n<!-- Written by iceberg-udf docs 3894fa3446654cfe69a5f77e5c442769d4f67899447e0eeb28de631b62724677 -->\n");

    assertThat(site.docs().succeeded()).contains("1 removed");
  }

  @Test
  void nothingIsWrittenIfAFileOfTheUsersIsInTheWay() throws IOException {
    Files.createDirectory(site.folder());
    Files.writeString(site.folder().resolve("index.html"), "mine");
    Path target = workspace.root().resolve("elsewhere");
    Files.createSymbolicLink(site.fileOf("n.f"), target);

    assertThat(site.docs().failed()).contains("nothing is written", "n-f.html, index.html");

    assertThat(site.files()).isEqualTo(Map.of("index.html", "mine"));
    assertThat(target).doesNotExist();
  }

  @Test
  void aWrongFolderOrSourceIsRefusedBeforeAnythingIsWritten() throws IOException {
    assertThat(site.docs("--store", workspace.store()).failed()).contains(workspace.location());
    workspace.publish().succeeded();
    Path inStore = workspace.store().resolve("site");
    assertThat(
            run("docs", workspace.sources(), "--into", inStore, "--store", workspace.store())
                .failed())
        .contains("lies in the store");
    assertThat(
            run(
                    "docs",
                    workspace.sources(),
                    "--no-parse",
                    "--into",
                    workspace.sources().resolve("n/f.yaml"))
                .failed())
        .contains("is not a folder");
    workspace.write("n/bad.yaml", "definitions: 1");
    assertThat(site.docs().failed()).contains("bad.yaml:1");

    assertThat(site.folder()).doesNotExist();
    assertThat(inStore).doesNotExist();
  }

  @Test
  void everyNameHasAFileOfItsOwnOnAnyFileSystem() {
    List<String> levels =
        List.of(
            "a",
            "A",
            "a-a",
            "a_a",
            "a.a",
            "a a",
            "a ",
            "..",
            ".",
            "/",
            "\\",
            "con",
            "index",
            "é",
            "e\u0301",
            "税",
            "\ud800",
            "\ud801",
            "a".repeat(300),
            "a".repeat(301));
    List<String> files = new ArrayList<>();
    for (String namespace : levels) {
      for (String name : levels) {
        files.add(FileNames.pageOf(new FunctionIdentifier(List.of(namespace), name)));
        files.add(FileNames.pageOf(new FunctionIdentifier(List.of(namespace, "a"), name)));
      }
    }

    assertThat(files)
        .doesNotHaveDuplicates()
        .allMatch(file -> file.matches("[a-z0-9_]+-[a-z0-9_-]+\\.html") && file.length() < 130)
        .contains("a-a-a_a.html", "con-index.html");
  }
}
