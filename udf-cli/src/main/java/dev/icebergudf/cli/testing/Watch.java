package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SetupStatement;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SqlOrigin;
import dev.icebergudf.cli.source.reader.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Tests a library, and then what each save can have changed, until it is interrupted. */
public final class Watch {
  /** Where the results go. */
  public interface Listener {
    /** A round starts. The listener takes the warnings of reading the library. */
    Consumer<Problem> starting();

    void tested(TestReport report) throws IOException;

    /** The library cannot be read or published, and the next save may mend that. */
    void refused(InvalidSourcesException problems) throws IOException;

    /** A round has ended, after the given time. */
    void waiting(Duration taken);
  }

  private static final Duration PAUSE = Duration.ofMillis(100);

  private final Path folder;
  private final Selection selection;
  private final Tester tester;
  private final Listener listener;

  // As of the last round that ran its tests.
  private Map<FunctionIdentifier, SourceFile> tested = Map.of();
  private Snapshot testedFiles = new Snapshot(Map.of());

  public Watch(Path folder, Selection selection, Tester tester, Listener listener) {
    this.folder = folder;
    this.selection = selection;
    this.tester = tester;
    this.listener = listener;
  }

  public void run() throws IOException, InterruptedException {
    if (!Files.isDirectory(folder)) {
      throw new NoSuchFileException(folder.toString());
    }
    while (true) {
      Stopwatch round = Stopwatch.createStarted();
      // It is taken first, so that a save during the round starts another.
      Snapshot before = snapshot();
      try {
        test(Sources.read(folder, listener.starting()), before);
      } catch (InvalidSourcesException e) {
        listener.refused(e);
      }
      listener.waiting(round.elapsed());
      awaitSave(before.plus(included()));
    }
  }

  private void test(List<SourceFile> library, Snapshot files) throws IOException {
    Map<FunctionIdentifier, SourceFile> now = Maps.uniqueIndex(library, SourceFile::identifier);
    Set<FunctionIdentifier> changed = new HashSet<>(Sets.difference(tested.keySet(), now.keySet()));
    for (SourceFile source : library) {
      SourceFile earlier = tested.get(source.identifier());
      if (earlier == null
          || files.differsIn(source.file(), testedFiles)
          || bodyFiles(source).anyMatch(file -> files.differsIn(file, testedFiles))
          || !earlier.setup().equals(source.setup())) {
        changed.add(source.identifier());
      }
    }
    List<SourceFile> chosen =
        tested.isEmpty()
            ? selection.from(library)
            : tester.changed(library, changed).stream()
                .filter(source -> selection.has(source.identifier()))
                .toList();
    listener.tested(tester.test(library, chosen));
    tested = now;
    testedFiles = files;
  }

  /** Returns once the files have changed and then stood still, as a save may take several steps. */
  private void awaitSave(Snapshot before) throws InterruptedException {
    Snapshot last = before;
    while (true) {
      Thread.sleep(last.equals(before) ? PAUSE.toMillis() : PAUSE.toMillis() / 4);
      Snapshot now = snapshot();
      if (now.equals(last) && !now.equals(before)) {
        return;
      }
      last = now;
    }
  }

  private Snapshot snapshot() {
    return Snapshot.of(folder, included());
  }

  /** The files that hold set-up or bodies, which may be hidden or outside the folder. */
  private Set<Path> included() {
    return tested.values().stream()
        .flatMap(
            source ->
                Stream.concat(source.setup().stream().map(SetupStatement::file), bodyFiles(source))
                    .filter(file -> !file.equals(source.file())))
        .collect(toSet());
  }

  private static Stream<Path> bodyFiles(SourceFile source) {
    return source.notes().values().stream()
        .flatMap(notes -> notes.origins().values().stream())
        .map(SqlOrigin::file);
  }
}
