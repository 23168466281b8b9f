package dev.icebergudf.cli.syntax;

import com.google.common.base.CharMatcher;
import dev.icebergudf.engine.body.BodyRules;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The largest text that is given to a parser. Its tree takes about a kilobyte for each token, and
 * its time grows with the square of the depth of the nesting.
 */
public final class ParserLimits {
  static final int MAX_TOKENS = 100_000;

  private static final int MAX_CASES = 1000;

  private static final Pattern CASE = Pattern.compile("case", Pattern.CASE_INSENSITIVE);

  private ParserLimits() {}

  /** Whether a text is large enough to be past a limit. Any other needs no parser to tell. */
  public static boolean mayExceed(String text) {
    return text.length() > MAX_TOKENS
        || CharMatcher.anyOf("([<").countIn(text) > BodyRules.MAX_BRACKETS
        || CASE.matcher(text).results().count() > MAX_CASES;
  }

  /** The first limit that some tokens pass. */
  static Optional<SyntaxError> check(List<SyntaxNode> tokens) {
    int brackets = 0;
    int typeBrackets = 0;
    int cases = 0;
    for (int i = 0; i < tokens.size(); i++) {
      SyntaxNode token = tokens.get(i);
      boolean opensType =
          token.says("<") && i > 0 && tokens.get(i - 1).says("ARRAY", "MAP", "STRUCT");
      brackets = depth(brackets, token.says("(", "["), token.says(")", "]"));
      typeBrackets = depth(typeBrackets, opensType, token.says(">"));
      cases = depth(cases, token.says("CASE"), token.says("END"));
      if (Math.max(brackets, typeBrackets) > BodyRules.MAX_BRACKETS) {
        return refusal(BodyRules.TOO_MANY_BRACKETS, token);
      }
      if (cases > MAX_CASES) {
        return refusal("its CASE expressions nest more than " + MAX_CASES + " deep", token);
      }
      if (i == MAX_TOKENS) {
        return refusal(
            String.format(Locale.ROOT, "it has more than the limit of %,d tokens", MAX_TOKENS),
            token);
      }
    }
    return Optional.empty();
  }

  private static int depth(int depth, boolean opens, boolean closes) {
    return opens ? depth + 1 : Math.max(0, closes ? depth - 1 : depth);
  }

  private static Optional<SyntaxError> refusal(String message, SyntaxNode token) {
    return Optional.of(new SyntaxError(message, token.span().start(), true));
  }
}
