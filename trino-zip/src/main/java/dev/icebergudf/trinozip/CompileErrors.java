package dev.icebergudf.trinozip;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The compiler's errors in Maven's output, each difference once.
 *
 * @param uses for each difference, the places in our sources that meet it
 */
record CompileErrors(SetMultimap<String, Use> uses) {
  private static final Pattern ERROR =
      Pattern.compile("\\[ERROR] (.+\\.java):\\[(\\d+),\\d+] (?:error: )?(.*)");
  private static final Pattern DETAIL = Pattern.compile("(?:\\[ERROR])? {2,}(\\S.*)");

  /** The compiler calls the owner of a member "class T", or "variable x of type T". */
  private static final Pattern OWNER =
      Pattern.compile("(?:.* of type|class|interface|@interface) ");

  private static final Pattern MENTION =
      Pattern.compile("(?:\\S+ has no (?:class|variable)|package) (\\w+)(?: does not exist)?");

  private static final int MAX_USES = 3;

  record Use(Path file, int line) {
    @Override
    public String toString() {
      return file.getFileName() + ":" + line;
    }
  }

  static CompileErrors parse(List<String> output) {
    SetMultimap<String, Use> uses = LinkedHashMultimap.create();
    for (int i = 0; i < output.size(); i++) {
      Matcher error = ERROR.matcher(output.get(i));
      if (error.matches()) {
        Use use = new Use(Path.of(error.group(1)), Integer.parseInt(error.group(2)));
        List<String> details =
            output.subList(i + 1, output.size()).stream()
                .map(DETAIL::matcher)
                .takeWhile(Matcher::matches)
                .map(detail -> detail.group(1))
                .toList();
        uses.put(difference(error.group(3), details), use);
      } else if (output.get(i).endsWith("BUILD FAILURE")) {
        break; // Maven repeats the errors in its summary.
      }
    }
    return new CompileErrors(uses);
  }

  boolean isEmpty() {
    return uses.isEmpty();
  }

  List<Path> files() {
    return uses.values().stream().map(Use::file).distinct().toList();
  }

  /** One line for each difference, with the first places that meet it. */
  String describe() {
    return uses.keySet().stream()
        .filter(difference -> !followsFromAnImport(difference))
        .map(
            difference ->
                uses.get(difference).stream()
                    .limit(MAX_USES)
                    .map(Use::toString)
                    .collect(joining(", ", difference + " (", ")")))
        .collect(joining("\n"));
  }

  /** Once the import of a class has failed, so does each mention of its name. */
  private boolean followsFromAnImport(String difference) {
    Matcher mention = MENTION.matcher(difference);
    return mention.matches()
        && uses.keySet().stream()
            .anyMatch(
                other ->
                    other.startsWith("package ")
                        && other.endsWith(" has no class " + mention.group(1)));
  }

  private static String difference(String message, List<String> details) {
    Optional<String> symbol = detail("symbol:", details);
    if (symbol.isPresent()) {
      return detail("location:", details)
          .map(location -> OWNER.matcher(location).replaceFirst("") + " has no " + symbol.get())
          .orElse("there is no " + symbol.get());
    }
    return message.replaceFirst(";$", "")
        + detail("required:", details).map(types -> ": it takes " + types).orElse("");
  }

  private static Optional<String> detail(String label, List<String> details) {
    return details.stream()
        .filter(line -> line.startsWith(label))
        .map(line -> line.substring(label.length()).strip())
        .findFirst();
  }
}
