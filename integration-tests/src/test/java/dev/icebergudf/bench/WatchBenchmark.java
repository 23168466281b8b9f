package dev.icebergudf.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.math.Quantiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times {@code test --watch} on a copy of the examples, from a save to the end of its report. */
final class WatchBenchmark {
  private static final int SAVES = 5;
  private static final int FUNCTIONS = 50;
  private static final int MOST_MINUTES = 30;
  private static final String END_OF_ROUND = "Ctrl-C stops.";
  private static final Pattern COMPARED = Pattern.compile("(\\d+) agree");

  private record Round(double seconds, String report) {}

  private final Path library;
  private final BufferedReader output;
  private int edits;

  private WatchBenchmark(Path library, BufferedReader output) {
    this.library = library;
    this.output = output;
  }

  static void run() throws IOException {
    Path folder = Files.createTempDirectory("watch-benchmark");
    Path library = folder.resolve("functions");
    try (Stream<Path> files = Files.walk(WatchWorkloads.EXAMPLES)) {
      for (Path file : files.toList()) {
        Files.copy(file, library.resolve(WatchWorkloads.EXAMPLES.relativize(file)));
      }
    }
    Process watch =
        new ProcessBuilder("bin/iceberg-udf", "test", library.toString(), "--watch", "--strict")
            .redirectErrorStream(true)
            .start();
    CompletableFuture.delayedExecutor(MOST_MINUTES, TimeUnit.MINUTES).execute(watch::destroy);
    try {
      WatchBenchmark benchmark = new WatchBenchmark(library, watch.inputReader());
      benchmark.nextRound();
      benchmark.timeSaves("among the examples");
      benchmark.timeGeneratedInputs();
      benchmark.timeSaves("among all the functions above");
    } finally {
      watch.destroy();
      watch.onExit().join();
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private void timeSaves(String where) throws IOException {
    MarkdownTable table =
        new MarkdownTable(
            "Seconds from a save to its report, " + where, "File", "Median", "Slowest");
    for (WatchWorkloads.Edit edit : WatchWorkloads.EDITS) {
      List<Double> seconds = new ArrayList<>();
      for (int i = 0; i < SAVES; i++) {
        Path draft = Files.writeString(library.resolve(".draft"), edit.text(++edits));
        seconds.add(moveIn(draft, edit.file()).seconds());
      }
      table.add(
          List.of(
              edit.file(),
              tenths(Quantiles.median().compute(seconds)),
              tenths(Collections.max(seconds))));
    }
  }

  /** A set that is not compared gets all the rest of the work, and so is the control. */
  private void timeGeneratedInputs() throws IOException {
    MarkdownTable table =
        new MarkdownTable(
            "Seconds that generated inputs add to %s functions".formatted(FUNCTIONS),
            "Functions",
            "Without",
            "Added",
            "Inputs compared for each");
    for (WatchWorkloads.Family family : WatchWorkloads.FAMILIES) {
      Round without = add(family, false);
      Round with = add(family, true);
      long compared =
          COMPARED
              .matcher(with.report())
              .results()
              .mapToLong(n -> Long.parseLong(n.group(1)))
              .sum();
      table.add(
          List.of(
              family.title(),
              tenths(without.seconds()),
              tenths(with.seconds() - without.seconds()),
              compared / FUNCTIONS));
    }
  }

  private Round add(WatchWorkloads.Family family, boolean isCompared) throws IOException {
    Path draft = Files.createDirectory(library.resolve(".draft"));
    for (int number = 1; number <= FUNCTIONS; number++) {
      Files.writeString(draft.resolve("f" + number + ".yaml"), family.text(number, isCompared));
    }
    return moveIn(draft, "set" + ++edits);
  }

  private Round moveIn(Path draft, String name) throws IOException {
    long start = System.nanoTime();
    Files.move(draft, library.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    String report = nextRound();
    return new Round((System.nanoTime() - start) / 1e9, report);
  }

  /** A failure or a warning would change what is timed, so it ends the run. */
  private String nextRound() throws IOException {
    StringBuilder report = new StringBuilder();
    String line;
    while ((line = output.readLine()) != null && !line.endsWith(END_OF_ROUND)) {
      report.append(line).append('\n');
    }
    if (line == null || report.indexOf(" 0 failed") < 0 || report.indexOf("warning:") >= 0) {
      throw new IllegalStateException("The round did not pass:\n" + report);
    }
    return report.toString();
  }

  private static String tenths(double seconds) {
    return String.format(Locale.ROOT, "%.1f", seconds);
  }
}
