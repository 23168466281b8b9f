package dev.icebergudf.cli.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.testing.FakeS3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A copy of a folder, to a backup of either kind, when one of them has lost a file. */
@ParameterizedClass
@EnumSource
class CopyCommandTest {
  enum Fault {
    MISSING,
    DAMAGED
  }

  @Parameter StoreKind backupKind;
  private FakeS3 s3;
  private Workspace source;
  private Workspace backup;

  /** The first of the two metadata files of {@code n.f}, below either store. */
  private Path file;

  private String intact;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    s3 = new FakeS3();
    source = new Workspace(folder);
    Path elsewhere = folder.resolve("backup");
    backup =
        backupKind == StoreKind.S3
            ? new Workspace(elsewhere, FakeS3.STORE)
            : new Workspace(elsewhere);
    source.write("n/g.yaml", Workspace.scalar("x"));
    source.publishScalar("n/f.yaml", "x + 1");
    file = source.store().relativize(source.currentFile("n.f"));
    intact = Files.readString(source.currentFile("n.f"));
    source.publishScalar("n/f.yaml", "x + 2");
  }

  @AfterEach
  void stop() {
    s3.close();
  }

  @ParameterizedTest
  @EnumSource
  void isIncompleteUntilTheSourceHasTheFileAgain(Fault fault) throws IOException {
    inflict(fault, source);

    for (String counts : List.of("1 copied, 0 unchanged", "0 copied, 1 unchanged")) {
      Workspace.Result result = copy(source, backup);
      assertThat(result.failed())
          .containsIgnoringCase(file + " is " + fault + ", so the copy lacks it too")
          .contains("is not a whole copy");
      assertThat(result.out()).isEqualTo(counts + ", 1 incomplete.\n");
    }
    assertThat(backup.body("n.f")).isEqualTo("x + 2");

    write(source, intact);
    assertThat(copy(source, backup).succeeded()).isEqualTo("1 copied, 1 unchanged.\n");
    assertThat(read(backup)).isEqualTo(intact);
  }

  @ParameterizedTest
  @EnumSource
  void mendsTheBackup(Fault fault) throws IOException {
    copy(source, backup).succeeded();
    inflict(fault, backup);

    Workspace.Result result = copy(source, backup);

    assertThat(result.succeeded()).isEqualTo("1 copied, 1 unchanged.\n");
    assertThat(result.err()).containsIgnoringCase(file + " was " + fault);
    assertThat(read(backup)).isEqualTo(intact);
    assertThat(backup.history("n.f")).isEqualTo(source.history("n.f"));
    assertThat(copy(source, backup))
        .isEqualTo(new Workspace.Result(0, "0 copied, 2 unchanged.\n", ""));
  }

  @ParameterizedTest
  @EnumSource
  void keepsTheBackupOfWhatTheSourceLosesAndCanBringItBack(Fault fault) throws IOException {
    copy(source, backup).succeeded();
    inflict(fault, source);

    Workspace.Result result = copy(source, backup);

    assertThat(result.succeeded()).isEqualTo("0 copied, 2 unchanged.\n");
    assertThat(result.err()).contains("can be restored from " + backup.location() + "/" + file);
    copy(backup, source).succeeded();
    assertThat(read(source)).isEqualTo(intact);
  }

  @Test
  void choosesNeitherOfTwoValidFilesThatDiffer() throws IOException {
    copy(source, backup).succeeded();
    write(source, intact.replace("x + 1", "x + 7"));

    assertThat(copy(source, backup).failed()).contains(file + " differs from");
    assertThat(read(backup)).isEqualTo(intact);
  }

  @Test
  void refusesAnEmptySource() throws IOException {
    Workspace unmounted = new Workspace(source.root().resolve("unmounted"));
    Files.createDirectories(unmounted.store());

    assertThat(copy(unmounted, backup).failed())
        .contains("There is no store at " + unmounted.store() + ": it is empty");
  }

  @Test
  void seesThroughALinkThatLeadsIntoTheSource() throws IOException {
    Path link = Files.createSymbolicLink(source.root().resolve("link"), source.store());

    assertThat(Workspace.run("copy", source.store(), link.resolve("a/b")).failed())
        .contains("inside the other");
    assertThat(source.store().resolve("a")).doesNotExist();
  }

  private static Workspace.Result copy(Workspace from, Workspace to) {
    return Workspace.run("copy", from.location(), to.location());
  }

  private void inflict(Fault fault, Workspace side) throws IOException {
    if (fault == Fault.DAMAGED) {
      write(side, intact.substring(0, intact.length() / 2));
    } else if (isInS3(side)) {
      s3.objects().remove(file.toString());
    } else {
      Files.delete(side.store().resolve(file));
    }
  }

  private void write(Workspace side, String text) throws IOException {
    if (isInS3(side)) {
      s3.objects().put(file.toString(), text);
    } else {
      Files.writeString(side.store().resolve(file), text);
    }
  }

  private String read(Workspace side) throws IOException {
    return isInS3(side)
        ? s3.objects().get(file.toString())
        : Files.readString(side.store().resolve(file));
  }

  private static boolean isInS3(Workspace side) {
    return side.location().equals(FakeS3.STORE);
  }
}
