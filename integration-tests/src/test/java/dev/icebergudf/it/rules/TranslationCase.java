package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A body to translate, from a file of cases:
 *
 * <pre>
 * # The lines that head a block hold for each case up to the next block.
 * given s string                    a parameter, on the edge values of its type and NULL
 * given n int = [0, 3]              or on these and NULL, in JSON
 * given nothing                     no parameters
 * with return-null                  or: with ansi off, or: with zone Asia/Tokyo
 * returns table&lt;id:int&gt;       publishes each case and calls it, as a query needs
 * calls twice(n:int) int = n * 2    a function of the library, with one body for both engines
 * upper(s)                          a case
 *     || 'goes on'                  indented by four
 *   ~ unicode-case                  the named differences that it must have
 *   = upper(s) || 'goes on'         its translation, but for line breaks, if that is to be checked
 *   ! no such hash                  or words of its refusal
 * </pre>
 */
record TranslationCase(
    String place,
    Block block,
    String body,
    Set<String> differences,
    Optional<String> translation,
    Optional<String> refusal) {
  private static final Pattern HEADING = Pattern.compile("(given|with|returns|calls) (.*)");

  /** What the cases of a block share. */
  record Block(
      List<EdgeValues> parameters,
      Set<String> options,
      Optional<String> returns,
      List<String> callees) {
    /** Every combination of the parameters' values. The last parameter changes fastest. */
    List<List<JsonNode>> inputs() {
      return Lists.cartesianProduct(parameters.stream().map(EdgeValues::values).toList());
    }
  }

  /** Reads the files of a folder. */
  static List<TranslationCase> readAll(Path folder) throws IOException {
    List<TranslationCase> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        cases.addAll(read(file));
      }
    }
    return cases;
  }

  static List<TranslationCase> read(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    List<TranslationCase> cases = new ArrayList<>();
    List<String> headings = new ArrayList<>();
    Block block = block(headings);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (HEADING.matcher(line).matches()) {
        headings.add(line);
      } else if (!line.isBlank() && !line.startsWith("#") && !line.startsWith(" ")) {
        block = headings.isEmpty() ? block : block(headings);
        headings.clear();
        List<String> rest =
            lines.stream().skip(i + 1L).takeWhile(each -> each.startsWith(" ")).toList();
        cases.add(
            new TranslationCase(
                file.getFileName() + ":" + (i + 1),
                block,
                Stream.concat(Stream.of(line), after("    ", rest)).collect(joining("\n")),
                after("  ~ ", rest).flatMap(Splitter.on(' ')::splitToStream).collect(toSet()),
                after("  = ", rest).reduce((first, next) -> first + " " + next),
                after("  ! ", rest).findFirst()));
      }
    }
    return cases;
  }

  private static Block block(List<String> headings) {
    return new Block(
        after("given ", headings)
            .filter(each -> !each.equals("nothing"))
            .map(EdgeValues::parse)
            .toList(),
        after("with ", headings).collect(toSet()),
        after("returns ", headings).findFirst(),
        after("calls ", headings).toList());
  }

  private static Stream<String> after(String prefix, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()));
  }

  @Override
  public String toString() {
    return place + ": " + body;
  }
}
