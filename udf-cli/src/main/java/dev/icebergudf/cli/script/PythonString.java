package dev.icebergudf.cli.script;

import com.google.common.base.Ascii;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A string literal of Python, or several in a row, which Python joins.
 *
 * @param end where it ends in the program
 * @param isConstant false if a placeholder or a character's name stands in the value as written
 */
record PythonString(String value, int end, boolean isConstant) {
  /** A literal's prefix and its opening quotes. */
  static final Pattern START = Pattern.compile("((?<!\\w)[rRuUbBfF]{1,2}+|)(\"\"\"|'''|\"|')");

  /** What may part two literals within brackets. */
  static final Pattern GAP = Pattern.compile("(?d)(?:\\s++|\\\\\\n|#.*+)*+");

  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|U(000\\p{XDigit}{5}|0010\\p{XDigit}{4})|([\\n\\\\'\"abfnrtv]))");

  /** Reads from the position of a {@link #START}. */
  static PythonString read(String program, int position) {
    StringBuilder value = new StringBuilder();
    boolean isConstant = true;
    int end = position;
    Matcher start = START.matcher(program).region(position, program.length());
    Matcher gap = GAP.matcher(program);
    while (start.lookingAt()) {
      String prefix = Ascii.toLowerCase(start.group(1));
      int close = closingQuote(program, start.end(), start.group(2));
      String text = program.substring(start.end(), close);
      end = Math.min(program.length(), close + start.group(2).length());
      isConstant &= program.startsWith(start.group(2), close);
      if (prefix.contains("f")) {
        isConstant &= !text.replace("{{", "").contains("{");
        text = text.replace("{{", "{").replace("}}", "}");
      }
      if (!prefix.contains("r")) {
        isConstant &= !text.replace("\\\\", "").contains("\\N{");
        text = ESCAPE.matcher(text).replaceAll(each -> Matcher.quoteReplacement(unescape(each)));
      }
      value.append(text);
      start.region(
          gap.region(end, program.length()).lookingAt() ? gap.end() : end, program.length());
    }
    return new PythonString(value.toString(), end, isConstant);
  }

  /** A literal in single quotes that is left open ends with its line, so the rest is still read. */
  private static int closingQuote(String program, int from, String quote) {
    int position = from;
    while (position < program.length()
        && !program.startsWith(quote, position)
        && (quote.length() > 1 || program.charAt(position) != '\n')) {
      position += program.charAt(position) == '\\' ? 2 : 1;
    }
    return Math.min(position, program.length());
  }

  /** Python keeps the backslash of any other escape, as in {@code \d}. */
  private static String unescape(MatchResult escape) {
    if (escape.group(5) == null) {
      boolean isOctal = escape.group(1) != null;
      return Character.toString(
          Integer.parseInt(escape.group().substring(isOctal ? 1 : 2), isOctal ? 8 : 16));
    }
    return switch (escape.group(5)) {
      case "a" -> "\007";
      case "v" -> "\013";
      // Java has all the others, with the same meanings.
      default -> escape.group().translateEscapes();
    };
  }
}
