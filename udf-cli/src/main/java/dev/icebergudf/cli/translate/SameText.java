package dev.icebergudf.cli.translate;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells whether a translation is only its original in another layout. */
final class SameText {
  /** A comment, or else a token as the first group. Only a token in quotes holds blanks. */
  private static final Pattern TOKEN =
      Pattern.compile("--[^\\r\\n]*+|/\\*(?s:.*?)\\*/|('[^']*+'|\"[^\"]*+\"|\\w++|\\S)");

  /** Words that both dialects take for one another. */
  private static final Map<String, String> SYNONYMS = Map.of("int", "integer");

  /** What an author may write and a translation leaves out, with no change of meaning. */
  private static final Set<String> OPTIONAL = Set.of("(", ")", "asc", "inner", "outer", ";");

  private SameText() {}

  static boolean matches(String original, String translation) {
    List<String> written = tokens(original);
    List<String> wanted = tokens(translation);
    int found = 0;
    for (int i = 0; i < written.size(); i++) {
      String token = written.get(i);
      if (found < wanted.size() && token.equals(wanted.get(found))) {
        found++;
      } else if (!OPTIONAL.contains(token) || isEmptyBrackets(written, i)) {
        return false;
      }
    }
    return found == wanted.size();
  }

  /** Spark takes {@code current_date()}, and Trino does not. */
  private static boolean isEmptyBrackets(List<String> tokens, int i) {
    return i > 0 && tokens.get(i - 1).equals("(") && tokens.get(i).equals(")");
  }

  private static List<String> tokens(String sql) {
    return TOKEN
        .matcher(sql)
        .results()
        .map(match -> match.group(1))
        .filter(Objects::nonNull)
        .map(token -> token.startsWith("'") ? token : Ascii.toLowerCase(token))
        .map(token -> SYNONYMS.getOrDefault(token, token))
        // AS is optional on both sides.
        .filter(token -> !token.equals("as"))
        .toList();
  }
}
