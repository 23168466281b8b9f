package dev.icebergudf.cli.translate.pattern;

import dev.icebergudf.cli.translate.pattern.RegexNode.Alternatives;
import dev.icebergudf.cli.translate.pattern.RegexNode.Anchor;
import dev.icebergudf.cli.translate.pattern.RegexNode.Group;
import dev.icebergudf.cli.translate.pattern.RegexNode.Literal;
import dev.icebergudf.cli.translate.pattern.RegexNode.Repeat;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A regular expression, for both engines. Spark matches with {@code java.util.regex}, and Trino
 * with Joni. Every method may throw {@link UnsupportedPatternException}.
 */
public final class Regex {
  private static final int MAX_LENGTH = 10_000;
  private static final Pattern SPECIAL = Pattern.compile("[\\\\.\\[\\]{}()*+?^$|]");
  private static final Pattern IN_REPLACEMENT =
      Pattern.compile("(?s)\\\\.|\\$(\\d)|\\$\\{(\\w+)}|([\\\\$])");

  private final String text;
  private final Dialect dialect;
  private final Alternatives root;
  private final String translated;
  private final boolean differsBeyondAscii;

  private Regex(String text, Dialect dialect) {
    if (text.length() > MAX_LENGTH) {
      throw RegexParser.unsupported("more than " + MAX_LENGTH + " characters");
    }
    this.text = text;
    this.dialect = dialect;
    this.root = RegexParser.parse(text, dialect);
    RegexWriter writer =
        switch (dialect) {
          case SPARK -> new JoniRegexWriter(root);
          case TRINO -> new JavaRegexWriter(root);
        };
    this.translated = writer.pattern();
    this.differsBeyondAscii = writer.differsBeyondAscii || missesEmptyMatchAtEnd();
  }

  public static Regex ofSpark(String pattern) {
    return new Regex(pattern, Dialect.SPARK);
  }

  public static Regex ofTrino(String pattern) {
    return new Regex(pattern, Dialect.TRINO);
  }

  /** A pattern that matches just this text, in either engine. */
  public static String quote(String literal) {
    return SPECIAL.matcher(literal).replaceAll("\\\\$0");
  }

  public String forTrino() {
    return dialect == Dialect.TRINO ? text : translated;
  }

  public String forSpark() {
    return dialect == Dialect.SPARK ? text : translated;
  }

  /**
   * Whether the two forms may match otherwise in a text that is not all ASCII. They may if they
   * depend on Unicode's tables, or look behind over an emoji.
   */
  public boolean differsBeyondAscii() {
    return differsBeyondAscii;
  }

  public int groupCount() {
    return groups().size();
  }

  /** Whether a group takes part in every match. Group 0 is the match. */
  public boolean alwaysSets(int group) {
    return group == 0 || RegexFacts.alwaysSets(root, group);
  }

  /** Whether a group that takes part in a match can be empty. */
  public boolean canBeEmpty(int group) {
    return RegexFacts.canMatchEmpty(node(group));
  }

  public boolean capturesOnlyAscii(int group) {
    return capturesOnly(group, RegexFacts::isAscii);
  }

  public boolean capturesOnlyDigits(int group) {
    return capturesOnly(group, RegexFacts::isDigit);
  }

  private boolean capturesOnly(int group, Predicate<RegexNode.Atom> test) {
    return node(group).all().noneMatch(RegexNode.BackReference.class::isInstance)
        && RegexFacts.atoms(node(group)).allMatch(test);
  }

  /** Whether it is one set that holds every character beyond ASCII, such as {@code [^0-9]+}. */
  public boolean matchesAllBeyondAscii() {
    List<RegexNode> nodes = root.children().get(0).children();
    if (nodes.size() != 1) {
      return false;
    }
    RegexNode only =
        nodes.get(0) instanceof Repeat loop && loop.min() == 1 ? loop.body() : nodes.get(0);
    return only instanceof RegexNode.CharacterSet set
        ? set.negated() && set.members().stream().allMatch(RegexFacts::isAscii)
        : only instanceof RegexNode.NamedClass named && named.text().matches("\\\\[DW]");
  }

  public boolean canMatchEmpty() {
    return RegexFacts.canMatchEmpty(root);
  }

  /**
   * Whether a search for every match may find one in the middle of an emoji in Spark. After an
   * empty match, Java goes on by one UTF-16 unit, and Trino by one character.
   */
  public boolean canSplitCharacter() {
    return !RegexFacts.isAnchored(root)
        && (RegexFacts.canMatchEmpty(root, Regex::holdsWithinCharacter)
            || (canMatchEmpty() && holdsSupplementary(root)));
  }

  /** The only text that it matches, if it is a plain run of characters. */
  public Optional<String> literal() {
    StringBuilder literal = new StringBuilder();
    for (RegexNode node : root.children().get(0).children()) {
      if (!(node instanceof Literal character)) {
        return Optional.empty();
      }
      literal.appendCodePoint(character.codePoint());
    }
    return Optional.of(literal.toString()).filter(each -> root.children().size() == 1);
  }

  /** Checks a replacement and returns it, since the engines read a valid one alike. */
  public String replacement(String replacement) {
    Matcher token = IN_REPLACEMENT.matcher(replacement);
    List<Group> groups = groups();
    while (token.find()) {
      String opening = "(?<" + token.group(2) + ">";
      if (token.group(3) != null
          || (token.group(1) != null && Integer.parseInt(token.group(1)) > groups.size())
          || (token.group(2) != null
              && groups.stream().noneMatch(group -> group.opening().equals(opening)))) {
        throw new UnsupportedPatternException("'" + token.group() + "' in a replacement");
      }
    }
    return replacement;
  }

  private RegexNode node(int group) {
    return group == 0 ? root : groups().get(group - 1);
  }

  private List<Group> groups() {
    return root.all()
        .filter(node -> node instanceof Group group && group.number() > 0)
        .map(Group.class::cast)
        .toList();
  }

  /**
   * Joni starts the search for a pattern such as {@code s?$} a few bytes before the end. If that is
   * within a character, it finds no empty match.
   */
  private boolean missesEmptyMatchAtEnd() {
    return canMatchEmpty()
        && !RegexFacts.isAnchored(root)
        && RegexFacts.atoms(root).findAny().isPresent()
        && root.all()
            .anyMatch(node -> node instanceof Anchor end && end.text().matches("\\$|.[zZ]"))
        && root.all()
            .noneMatch(node -> node instanceof Repeat loop && loop.max() == Integer.MAX_VALUE);
  }

  private static boolean holdsWithinCharacter(RegexNode assertion) {
    if (assertion instanceof Group group) {
      return group.isNegative()
          || holdsSupplementary(group)
          || RegexFacts.canMatchEmpty(group.body(), Regex::holdsWithinCharacter);
    }
    return ((Anchor) assertion).text().equals("\\B");
  }

  private static boolean holdsSupplementary(RegexNode node) {
    return RegexFacts.atoms(node).anyMatch(RegexFacts::canMatchSupplementary);
  }
}
