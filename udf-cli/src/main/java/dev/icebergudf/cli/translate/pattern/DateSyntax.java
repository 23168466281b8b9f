package dev.icebergudf.cli.translate.pattern;

import static dev.icebergudf.cli.translate.pattern.DateField.CLOCK_HOUR;
import static dev.icebergudf.cli.translate.pattern.DateField.CLOCK_HOUR_OF_HALF_DAY;
import static dev.icebergudf.cli.translate.pattern.DateField.DAY;
import static dev.icebergudf.cli.translate.pattern.DateField.DAY_OF_YEAR;
import static dev.icebergudf.cli.translate.pattern.DateField.FRACTION;
import static dev.icebergudf.cli.translate.pattern.DateField.HALF_DAY;
import static dev.icebergudf.cli.translate.pattern.DateField.HOUR;
import static dev.icebergudf.cli.translate.pattern.DateField.HOUR_OF_HALF_DAY;
import static dev.icebergudf.cli.translate.pattern.DateField.MINUTE;
import static dev.icebergudf.cli.translate.pattern.DateField.MONTH;
import static dev.icebergudf.cli.translate.pattern.DateField.MONTH_NAME;
import static dev.icebergudf.cli.translate.pattern.DateField.OFFSET;
import static dev.icebergudf.cli.translate.pattern.DateField.OFFSET_OR_Z;
import static dev.icebergudf.cli.translate.pattern.DateField.QUARTER;
import static dev.icebergudf.cli.translate.pattern.DateField.SECOND;
import static dev.icebergudf.cli.translate.pattern.DateField.WEEK;
import static dev.icebergudf.cli.translate.pattern.DateField.WEEKDAY;
import static dev.icebergudf.cli.translate.pattern.DateField.WEEKDAY_NAME;
import static dev.icebergudf.cli.translate.pattern.DateField.WEEK_YEAR;
import static dev.icebergudf.cli.translate.pattern.DateField.YEAR;
import static dev.icebergudf.cli.translate.pattern.DateField.YEAR_OF_CENTURY;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.translate.pattern.DatePattern.Field;
import dev.icebergudf.cli.translate.pattern.DatePattern.Part;
import dev.icebergudf.cli.translate.pattern.DatePattern.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The three languages of date patterns, each as a table of its tokens. */
enum DateSyntax {
  /** That of Spark's {@code date_format} and {@code to_timestamp}. */
  SPARK(sparkTokens()),
  /** That of Trino's {@code format_datetime} and {@code parse_datetime}. */
  JODA(jodaTokens()),
  /** That of Trino's {@code date_format} and {@code date_parse}. */
  MYSQL(mySqlTokens());

  private static final Pattern LETTERS_TOKEN =
      Pattern.compile("(?s)([A-Za-z])\\1*+|'((?:[^']++|'')*+)'|.");
  private static final Pattern MYSQL_TOKEN = Pattern.compile("(?s)%.|.");

  /** Spark reserves these, and the square brackets mark an optional section. */
  private static final CharMatcher RESERVED = CharMatcher.anyOf("[]{}#'");

  private static final CharMatcher LETTER =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z'));

  @SuppressWarnings("ImmutableEnumChecker") // The table is never changed, and keeps its order.
  private final Map<String, Field> tokens;

  DateSyntax(Map<String, Field> tokens) {
    this.tokens = tokens;
  }

  List<Part> read(String pattern) {
    List<Part> parts = new ArrayList<>();
    Matcher token = (this == MYSQL ? MYSQL_TOKEN : LETTERS_TOKEN).matcher(pattern);
    while (token.find()) {
      Field field = tokens.get(token.group());
      if (field != null) {
        parts.add(field);
      } else {
        parts.addAll(this == MYSQL ? readMySql(token.group()) : List.of(readText(token)));
      }
    }
    return joinTexts(parts);
  }

  /**
   * Spells the parts, if this language has letters for each field. Nothing is written in MySQL's.
   */
  Optional<String> write(List<Part> parts) {
    StringBuilder pattern = new StringBuilder();
    for (Part part : parts) {
      Optional<String> token =
          part instanceof Text text ? Optional.of(quote(text.text())) : token((Field) part);
      // Two fields of one letter would read as one.
      if (token.isEmpty()
          || (part instanceof Field && pattern.toString().endsWith(token.get().substring(0, 1)))) {
        return Optional.empty();
      }
      pattern.append(token.get());
    }
    return Optional.of(pattern.toString());
  }

  Optional<String> token(Field field) {
    return tokens.keySet().stream().filter(token -> field.equals(tokens.get(token))).findFirst();
  }

  private static String quote(String text) {

    if (CharMatcher.is('\'').matchesAllOf(text)) {
      return text + text;
    }
    return LETTER.or(RESERVED).matchesAnyOf(text) ? "'" + text.replace("'", "''") + "'" : text;
  }

  private List<Part> readMySql(String token) {
    return switch (token) {
      case "%T" -> read("%H:%i:%s");
      case "%r" -> read("%h:%i:%s %p");
      case "%", "%w", "%U", "%u", "%V", "%X", "%D" -> throw unknown(token);
      default -> List.of(new Text(token.startsWith("%") ? token.substring(1) : token));
    };
  }

  private Text readText(Matcher token) {
    String quoted = token.group(2);
    if (quoted != null) {
      // The two libraries count a run of quotes differently where it opens a quoted text.
      if (quoted.startsWith("'")) {
        throw unknown(token.group());
      }
      return new Text(quoted.isEmpty() ? "'" : quoted.replace("''", "'"));
    }
    if (token.group(1) != null
        || token.group().equals("'")
        || (this == SPARK && RESERVED.matchesAnyOf(token.group()))) {
      throw unknown(token.group());
    }
    return new Text(token.group());
  }

  private static UnsupportedPatternException unknown(String token) {
    return new UnsupportedPatternException("'" + token + "' in a date pattern");
  }

  private static List<Part> joinTexts(List<Part> parts) {
    List<Part> joined = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Part part : parts) {
      if (part instanceof Text more) {
        text.append(more.text());
      } else {
        joined.add(new Text(text.toString()));
        joined.add(part);
        text.setLength(0);
      }
    }
    joined.add(new Text(text.toString()));
    joined.removeIf(new Text("")::equals);
    return joined;
  }

  private static Map<String, Field> sharedTokens() {
    Map<String, Field> tokens = new LinkedHashMap<>();
    add(tokens, "y", YEAR, 1, 3, 4);
    add(tokens, "y", YEAR_OF_CENTURY, 2);
    add(tokens, "M", MONTH, 1, 2);
    add(tokens, "M", MONTH_NAME, 3, 4);
    add(tokens, "D", DAY_OF_YEAR, 1, 2, 3);
    add(tokens, "d", DAY, 1, 2);
    add(tokens, "E", WEEKDAY_NAME, 3, 4);
    tokens.put("E", new Field(WEEKDAY_NAME, 3));
    tokens.put("EE", new Field(WEEKDAY_NAME, 3));
    add(tokens, "a", HALF_DAY, 1);
    add(tokens, "H", HOUR, 1, 2);
    add(tokens, "k", CLOCK_HOUR, 1, 2);
    add(tokens, "K", HOUR_OF_HALF_DAY, 1, 2);
    add(tokens, "h", CLOCK_HOUR_OF_HALF_DAY, 1, 2);
    add(tokens, "m", MINUTE, 1, 2);
    add(tokens, "s", SECOND, 1, 2);
    add(tokens, "S", FRACTION, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    tokens.put("Z", new Field(OFFSET, 2));
    return tokens;
  }

  private static Map<String, Field> sparkTokens() {
    Map<String, Field> tokens = sharedTokens();
    add(tokens, "L", MONTH, 1, 2);
    add(tokens, "Q", QUARTER, 1, 2);
    add(tokens, "q", QUARTER, 1, 2);
    add(tokens, "x", OFFSET, 2, 3);
    add(tokens, "X", OFFSET_OR_Z, 2, 3);
    return tokens;
  }

  private static Map<String, Field> jodaTokens() {
    Map<String, Field> tokens = sharedTokens();
    add(tokens, "Y", YEAR, 1, 3, 4);
    add(tokens, "Y", YEAR_OF_CENTURY, 2);
    add(tokens, "x", WEEK_YEAR, 1, 4);
    add(tokens, "w", WEEK, 1, 2);
    add(tokens, "e", WEEKDAY, 1, 2);
    tokens.put("aa", new Field(HALF_DAY, 1));
    tokens.put("ZZ", new Field(OFFSET, 3));
    return tokens;
  }

  private static Map<String, Field> mySqlTokens() {
    Map<String, Field> tokens = new LinkedHashMap<>();
    tokens.put("%Y", new Field(YEAR, 4));
    tokens.put("%y", new Field(YEAR_OF_CENTURY, 2));
    tokens.put("%x", new Field(WEEK_YEAR, 4));
    tokens.put("%c", new Field(MONTH, 1));
    tokens.put("%m", new Field(MONTH, 2));
    tokens.put("%b", new Field(MONTH_NAME, 3));
    tokens.put("%M", new Field(MONTH_NAME, 4));
    tokens.put("%v", new Field(WEEK, 2));
    tokens.put("%j", new Field(DAY_OF_YEAR, 3));
    tokens.put("%e", new Field(DAY, 1));
    tokens.put("%d", new Field(DAY, 2));
    tokens.put("%a", new Field(WEEKDAY_NAME, 3));
    tokens.put("%W", new Field(WEEKDAY_NAME, 4));
    tokens.put("%p", new Field(HALF_DAY, 1));
    tokens.put("%k", new Field(HOUR, 1));
    tokens.put("%H", new Field(HOUR, 2));
    tokens.put("%l", new Field(CLOCK_HOUR_OF_HALF_DAY, 1));
    tokens.put("%h", new Field(CLOCK_HOUR_OF_HALF_DAY, 2));
    tokens.put("%I", new Field(CLOCK_HOUR_OF_HALF_DAY, 2));
    tokens.put("%i", new Field(MINUTE, 2));
    tokens.put("%s", new Field(SECOND, 2));
    tokens.put("%S", new Field(SECOND, 2));
    tokens.put("%f", new Field(FRACTION, 6));
    return tokens;
  }

  private static void add(
      Map<String, Field> tokens, String letter, DateField field, int... widths) {
    for (int width : widths) {
      tokens.put(letter.repeat(width), new Field(field, width));
    }
  }
}
