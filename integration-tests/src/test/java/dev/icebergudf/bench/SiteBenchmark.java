package dev.icebergudf.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Times the whole {@code docs} command, with its parsers and a store, on libraries of some sizes.
 */
final class SiteBenchmark {
  /** The first shows what starting the parsers costs. */
  private static final List<Integer> SIZES = List.of(10, 1_000, 4_000);

  private static final int FUNCTIONS_IN_NAMESPACE = 100;

  /** Each function calls the first of the library, and the one before it. */
  private static final String SOURCE =
      """
      doc: The price of an order under tariff %1$s.
      owner: team %2$s
      tags: [prices, region %2$s]
      definitions:
        - parameters:
            - {name: amount, type: double, doc: Before tax}
            - {name: code, type: string}
          returns: double
          deterministic: true
          sql:
            trino: |
              CASE WHEN strpos(code, 'T%1$s') > 0 THEN round(%3$s * %4$s, 2)
                WHEN amount > 100 THEN amount - %1$s ELSE coalesce(amount, 0) END
            spark: |
              CASE WHEN instr(code, 'T%1$s') > 0 THEN round(%3$s * %4$s, 2)
                WHEN amount > 100 THEN amount - %1$s ELSE nvl(amount, 0) END
          tests:
            - {args: [1, "'a'"], expect: 1}
            - {args: ["NULL", "'a'"], expect: 0}
      """;

  private SiteBenchmark() {}

  static void run() throws IOException {
    MarkdownTable table =
        new MarkdownTable(
            "Writing a site, with two changes of history for each function",
            "Functions",
            "Seconds",
            "KB of pages");
    for (int size : SIZES) {
      Path folder = Files.createTempDirectory("site-benchmark");
      try {
        table.add(measure(folder, size));
      } finally {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
  }

  private static List<?> measure(Path folder, int size) throws IOException {
    Path library = folder.resolve("functions");
    Path store = folder.resolve("store");
    Path site = folder.resolve("site");
    for (String rate : List.of("1.07", "1.19")) {
      write(library, size, rate);
      command("publish", library, "--store", store, "--no-parse");
    }
    long start = System.nanoTime();
    command("docs", library, "--into", site, "--store", store, "--strict");
    double seconds = (System.nanoTime() - start) / 1e9;
    try (Stream<Path> pages = Files.list(site)) {
      long bytes = pages.mapToLong(page -> page.toFile().length()).sum();
      return List.of((long) size, String.format(Locale.ROOT, "%.1f", seconds), bytes / 1000);
    }
  }

  private static void write(Path library, int size, String rate) throws IOException {
    for (int i = 0; i < size; i++) {
      int namespace = i / FUNCTIONS_IN_NAMESPACE;
      String calls = i == 0 ? "amount" : "(" + call(0) + " + " + call(i - 1) + ")";
      Path parent = Files.createDirectories(library.resolve("n" + namespace));
      Files.writeString(
          parent.resolve("f" + i + ".yaml"), SOURCE.formatted(i, namespace, calls, rate));
    }
  }

  private static String call(int function) {
    return "n%s.f%s(amount, code)".formatted(function / FUNCTIONS_IN_NAMESPACE, function);
  }

  private static void command(Object... arguments) throws IOException {
    List<String> words =
        Stream.concat(Stream.of("bin/iceberg-udf"), Stream.of(arguments).map(Object::toString))
            .toList();
    Process process =
        new ProcessBuilder(words)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    if (process.onExit().join().exitValue() != 0) {
      throw new IllegalStateException("The command failed: " + words);
    }
  }
}
