package dev.icebergudf.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** A copy of the faulty library under {@code test --watch}, so that tests share its engines. */
final class WatchedLibrary implements AutoCloseable {
  /** What one round printed. */
  record Round(String out, String err) {}

  private static final String END_OF_ROUND = "Ctrl-C stops.";

  private final Path library;
  private final CommandRun run;
  private Round printed = new Round("", "");

  WatchedLibrary(Path launcher, Path folder, String... options)
      throws IOException, InterruptedException {
    library = folder.resolve("functions");
    Path original = CommandRun.ROOT.resolve("integration-tests/src/test/resources/faulty-library");
    CommandRun.start(Path.of("cp"), folder, "-R", original.toString(), "functions").expectStatus(0);
    // The shell makes the name "île de fő", which this JVM may have no locale for.
    String move =
        "mv functions/sound/accents \"functions/sound/$(printf '\\303\\256le de f\\305\\221')\"";
    CommandRun.start(Path.of("sh"), folder, "-c", move).expectStatus(0);
    run =
        CommandRun.start(
            launcher,
            folder,
            Stream.concat(Stream.of("test", "functions", "--watch"), Stream.of(options))
                .toArray(String[]::new));
  }

  /** Waits for the end of the next round. */
  Round next() throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(15));
    while (run.err().indexOf(END_OF_ROUND, printed.err().length()) < 0) {
      assertThat(run.process().isAlive() && Instant.now().isBefore(deadline))
          .as(run.err())
          .isTrue();
      Thread.sleep(Duration.ofMillis(50));
    }
    Round before = printed;
    printed = new Round(Files.readString(run.outFile()), run.err());
    return new Round(
        printed.out().substring(before.out().length()),
        printed.err().substring(before.err().length()));
  }

  /** Saves a file with one text replaced, as editors do: by moving a new file into its place. */
  Round save(String path, String from, String to) throws IOException, InterruptedException {
    Path file = library.resolve(path);
    assertThat(file).content().contains(from);
    Path draft =
        Files.writeString(library.resolve(".draft"), Files.readString(file).replace(from, to));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    return next();
  }

  Round delete(String path) throws IOException, InterruptedException {
    Files.delete(library.resolve(path));
    return next();
  }

  @Override
  public void close() {
    run.process().destroy();
    run.process().onExit().join();
  }
}
