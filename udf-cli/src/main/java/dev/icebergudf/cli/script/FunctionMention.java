package dev.icebergudf.cli.script;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The start of a function's definition, in text that no parser reads. It serves only to name what
 * is not taken.
 *
 * @param name as it is written, with any placeholders
 */
public record FunctionMention(String name, int line) {
  private static final Pattern DEFINITION =
      Pattern.compile(
          """
        (?:(?<!SHOW\\s)\\bCREATE\\s++(?:OR\\s++REPLACE\\s++)?(?:TEMP(?:ORARY)?\\s++)?|\\bWITH\\s++|,\\s*+|\\A)
        FUNCTION\\s++(?:IF\\s++NOT\\s++EXISTS\\s++)?
        ((?:IDENTIFIER\\s*+\\([^)]{0,300}+\\)|`[^`]{0,300}+`|"[^"]{0,300}+"|\\{[^}]{0,300}+}|[^\\s(;]){0,300}+)
          (?:\\s*+\\(|\\s++AS\\b|(?<=[\\s.])\\z)
          """,
          Pattern.CASE_INSENSITIVE | Pattern.COMMENTS | Pattern.UNICODE_CHARACTER_CLASS);

  /** Takes a text and the line on which it starts. */
  public static List<FunctionMention> in(String text, int firstLine) {
    List<FunctionMention> mentions = new ArrayList<>();
    int line = firstLine;
    int counted = 0;
    for (Matcher definition = DEFINITION.matcher(text); definition.find(); ) {
      line += CharMatcher.is('\n').countIn(text.substring(counted, definition.start()));
      counted = definition.start();
      String name = definition.group(1);
      mentions.add(new FunctionMention(name.isEmpty() ? "a function" : name, line));
    }
    return mentions;
  }
}
