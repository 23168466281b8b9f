package dev.icebergudf.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterables;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.TranslationMark;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of {@code iceberg-udf translate --accept all} on a folder.
 *
 * @param seconds from when the engines were up to the end
 * @param messages its standard error, which says why each body was left
 */
record TranslateRun(List<SourceFile> library, double seconds, List<String> messages) {
  private static final String ENGINES_ARE_UP = "Testing in Spark";

  static TranslateRun on(Path folder, List<String> options) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("bin/iceberg-udf", "translate", folder.toString(), "--accept=all"));
    command.addAll(options);
    Process translate =
        new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    Stopwatch time = Stopwatch.createUnstarted();
    List<String> messages = new ArrayList<>();
    try (BufferedReader errors = translate.errorReader(UTF_8)) {
      for (String line = errors.readLine(); line != null; line = errors.readLine()) {
        System.err.println(line);
        messages.add(line);
        if (line.equals(ENGINES_ARE_UP)) {
          time.start();
        }
      }
    }
    checkState(time.isRunning(), "translate ended before its engines were up");
    double seconds = time.elapsed().toMillis() / 1000.0;
    translate.onExit().join();
    return new TranslateRun(Sources.read(folder), seconds, messages);
  }

  /** The sources that now have a translation. Each source has one definition. */
  List<SourceFile> written() {
    return library.stream().filter(source -> notesOf(source).translatedFrom().isPresent()).toList();
  }

  /** Whether the translator gave a body, which the command's own comparison then kept back. */
  boolean withheld(SourceFile source) {
    String start = routineOf(source) + " is not translated to";
    return messages.stream()
        .anyMatch(line -> line.contains(start) && line.contains("did not pass"));
  }

  static Routine routineOf(SourceFile source) {
    return new Routine(source.identifier(), Iterables.getOnlyElement(source.writtenOverloads()));
  }

  static OverloadNotes notesOf(SourceFile source) {
    return source.notesOn(routineOf(source).overload());
  }

  static Dialect originalOf(SourceFile source) {
    Dialect only = routineOf(source).sql(Dialect.SPARK).isPresent() ? Dialect.SPARK : Dialect.TRINO;
    return notesOf(source).translatedFrom().map(TranslationMark::source).orElse(only);
  }

  /** The characters of a written source's original, or of its translation. */
  static int length(SourceFile source, boolean ofOriginal) {
    Dialect original = originalOf(source);
    return routineOf(source).sql(ofOriginal ? original : original.other()).orElseThrow().length();
  }
}
