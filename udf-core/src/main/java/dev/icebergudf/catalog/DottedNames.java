package dev.icebergudf.catalog;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/**
 * The text form of a namespace or a function's name: levels joined by dots. A level that holds a
 * dot or a double quote stands in double quotes, with its own quotes doubled.
 */
public final class DottedNames {
  private DottedNames() {}

  /** Joins levels, quoting only those that need it. */
  public static String format(List<String> levels) {
    return levels.stream().map(DottedNames::quoteIfNeeded).collect(joining("."));
  }

  /**
   * Splits text into one or more levels.
   *
   * @throws IllegalArgumentException if a level is missing or a quote is misplaced
   */
  public static List<String> parse(String dotted) {
    List<String> levels = new ArrayList<>();
    int start = 0;
    while (start <= dotted.length()) {
      int end =
          dotted.startsWith("\"", start)
              ? readQuoted(dotted, start, levels)
              : readPlain(dotted, start, levels);
      start = end + 1;
    }
    return List.copyOf(levels);
  }

  private static int readPlain(String dotted, int start, List<String> levels) {
    int dot = dotted.indexOf('.', start);
    int end = dot < 0 ? dotted.length() : dot;
    String level = dotted.substring(start, end);
    if (level.isEmpty()) {
      throw invalid(dotted, "a level is empty");
    }
    if (level.contains("\"")) {
      throw invalid(dotted, "double quotes must enclose a whole level");
    }
    levels.add(level);
    return end;
  }

  private static int readQuoted(String dotted, int start, List<String> levels) {
    int close = dotted.indexOf('"', start + 1);
    while (close >= 0 && dotted.startsWith("\"", close + 1)) {
      close = dotted.indexOf('"', close + 2);
    }
    if (close < 0) {
      throw invalid(dotted, "a double quote is not closed");
    }
    int end = close + 1;
    if (end < dotted.length() && dotted.charAt(end) != '.') {
      throw invalid(dotted, "double quotes must enclose a whole level");
    }
    levels.add(dotted.substring(start + 1, close).replace("\"\"", "\""));
    return end;
  }

  private static String quoteIfNeeded(String level) {
    boolean plain = !level.isEmpty() && !level.contains(".") && !level.contains("\"");
    return plain ? level : '"' + level.replace("\"", "\"\"") + '"';
  }

  private static IllegalArgumentException invalid(String dotted, String reason) {
    return new IllegalArgumentException("Invalid name '" + dotted + "': " + reason);
  }
}
