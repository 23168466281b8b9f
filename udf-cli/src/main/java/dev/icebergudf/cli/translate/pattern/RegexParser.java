package dev.icebergudf.cli.translate.pattern;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.translate.pattern.RegexNode.Alternatives;
import dev.icebergudf.cli.translate.pattern.RegexNode.Anchor;
import dev.icebergudf.cli.translate.pattern.RegexNode.Atom;
import dev.icebergudf.cli.translate.pattern.RegexNode.BackReference;
import dev.icebergudf.cli.translate.pattern.RegexNode.CharacterSet;
import dev.icebergudf.cli.translate.pattern.RegexNode.FlagChange;
import dev.icebergudf.cli.translate.pattern.RegexNode.Flags;
import dev.icebergudf.cli.translate.pattern.RegexNode.Group;
import dev.icebergudf.cli.translate.pattern.RegexNode.Literal;
import dev.icebergudf.cli.translate.pattern.RegexNode.NamedClass;
import dev.icebergudf.cli.translate.pattern.RegexNode.Range;
import dev.icebergudf.cli.translate.pattern.RegexNode.Repeat;
import dev.icebergudf.cli.translate.pattern.RegexNode.Sequence;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the part of Java's syntax, or of Joni's, that can be written in the other. */
final class RegexParser {
  private static final int MAX_DEPTH = 50;

  private static final Pattern QUANTIFIER =
      Pattern.compile("(?:([*+?])|\\{(\\d{1,5})(,(\\d{1,5})?)?})[?+]?");
  private static final Pattern OPENING =
      Pattern.compile("\\((?:\\?(?:[:=!>]|<[=!]|(<[A-Za-z][A-Za-z0-9]*>))|(?!\\?))");
  private static final Pattern FLAGS =
      Pattern.compile("\\(\\?(?!\\))([a-zA-Z]*)(?:-([a-zA-Z]+))?([:)])");
  private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[AzZbB](?!\\{)");
  private static final Pattern BACK_REFERENCE = Pattern.compile("\\\\([1-9])(?!\\d)");
  private static final Pattern QUOTED = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)");
  private static final Pattern CLASS_IN_JAVA =
      Pattern.compile("\\\\(?:[dDsSwWhv]|[pP](?:[A-Z]|\\{\\w+}))");
  private static final Pattern CLASS_IN_JONI = Pattern.compile("\\\\(?:[dDsSwW]|[pP]\\{\\w+})");
  private static final Pattern POSIX_CLASS = Pattern.compile("\\[:[a-z]+:]");
  private static final Pattern HEX =
      Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|x\\{(\\p{XDigit}{1,5})})");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([tnrfae]|[ -~&&[^A-Za-z0-9]])");

  private final String text;
  private final boolean isJava;
  private int position;
  private int depth;
  private int groups;
  private Flags flags = new Flags("");

  private RegexParser(String text, Dialect dialect) {
    this.text = text;
    this.isJava = dialect == Dialect.SPARK;
  }

  static Alternatives parse(String text, Dialect dialect) {
    RegexParser parser = new RegexParser(text, dialect);
    Alternatives root = parser.alternatives();
    if (parser.position < text.length()) {
      throw parser.unknown();
    }
    return root;
  }

  static UnsupportedPatternException unsupported(String construct) {
    return new UnsupportedPatternException(construct + " in a regular expression");
  }

  private Alternatives alternatives() {
    List<Sequence> branches = new ArrayList<>(List.of(sequence()));
    while (skip("|")) {
      // Joni reads a(?i)b|c as a(?i:b|c), and Java does not.
      if (branches.get(branches.size() - 1).children().stream()
          .dropWhile(node -> branches.size() == 1 && node instanceof FlagChange)
          .anyMatch(FlagChange.class::isInstance)) {
        throw unsupported("a change of flags between alternatives");
      }
      branches.add(sequence());
    }
    return new Alternatives(branches);
  }

  private Sequence sequence() {
    List<RegexNode> nodes = new ArrayList<>();
    while (position < text.length() && !at("|") && !at(")")) {
      Optional<MatchResult> quoted = take(QUOTED);
      if (quoted.isPresent()) {
        quoted.get().group(1).codePoints().forEach(c -> nodes.add(quoted(c)));
      } else {
        nodes.add(term());
      }
      take(QUANTIFIER).ifPresent(quantifier -> repeatLast(nodes, quantifier));
    }
    return new Sequence(nodes);
  }

  private static void repeatLast(List<RegexNode> nodes, MatchResult quantifier) {
    RegexNode body = nodes.isEmpty() ? null : nodes.remove(nodes.size() - 1);
    if (!(body instanceof Atom || body instanceof Group || body instanceof BackReference)) {
      throw unsupported("a quantifier that follows no character or group");
    }
    String sign = quantifier.group(1);
    int min = sign == null ? Integer.parseInt(quantifier.group(2)) : sign.equals("+") ? 1 : 0;
    int max = Integer.MAX_VALUE;
    if ("?".equals(sign)) {
      max = 1;
    } else if (sign == null && quantifier.group(3) == null) {
      max = min;
    } else if (quantifier.group(4) != null) {
      max = Integer.parseInt(quantifier.group(4));
    }
    if (max < min) {
      throw unsupported("the quantifier " + quantifier.group());
    }
    nodes.add(new Repeat(body, min, max, quantifier.group()));
  }

  private RegexNode term() {
    if (at("(")) {
      return bracketed();
    }
    if (skip("[")) {
      return set();
    }
    if (skip(".")) {
      return new NamedClass(".", flags);
    }
    if (at("*") || at("+") || at("?") || at("{")) {
      throw unknown();
    }
    return take(ANCHOR)
        .<RegexNode>map(anchor -> new Anchor(anchor.group(), flags))
        .or(() -> take(BACK_REFERENCE).map(this::backReference))
        .orElseGet(this::atom);
  }

  private BackReference backReference(MatchResult reference) {
    if (Integer.parseInt(reference.group(1)) > groups) {
      throw unsupported("a reference to a later group");
    }
    return new BackReference(reference.group(), flags);
  }

  private RegexNode bracketed() {
    Flags outer = flags;
    Optional<MatchResult> opening = take(OPENING);
    if (opening.isPresent()) {
      boolean captures = opening.get().group().equals("(") || opening.get().group(1) != null;
      return group(opening.get().group(), captures ? ++groups : 0, outer);
    }
    MatchResult change = take(FLAGS).orElseThrow(this::unknown);
    String off = change.group(2) == null ? "" : change.group(2);
    if (!CharMatcher.anyOf(isJava ? "imsdu" : "ims").matchesAllOf(change.group(1) + off)) {
      throw unsupported("the flags " + change.group());
    }
    flags = new Flags(CharMatcher.anyOf(off).removeFrom(flags.letters() + change.group(1)));
    return change.group(3).equals(":")
        ? group(change.group(), 0, outer)
        : new FlagChange(change.group());
  }

  private Group group(String opening, int number, Flags outer) {
    if (++depth > MAX_DEPTH) {
      throw unsupported("groups more than " + MAX_DEPTH + " deep");
    }
    Alternatives body = alternatives();
    if (!skip(")")) {
      throw unsupported("a bracket that is not closed");
    }
    depth--;
    flags = outer;
    return new Group(opening, number, body);
  }

  private CharacterSet set() {
    boolean negated = skip("^");
    List<Atom> members = new ArrayList<>();
    while (members.isEmpty() || !skip("]")) {
      Atom member = member();
      if (at("-") && !at("-]") && member instanceof Literal first) {
        position++;
        if (!(member() instanceof Literal last) || last.codePoint() < first.codePoint()) {
          throw unsupported("a range that does not end in a later character");
        }
        member = new Range(first, last, flags);
      }
      members.add(member);
      // Joni misreads a hyphen that follows a range or a class, unless it is the last of the set.
      // After a property, it misreads that one too.
      boolean isProperty = member instanceof NamedClass named && named.isProperty();
      if (!(member instanceof Literal) && at("-") && (isProperty || !at("-]"))) {
        if (!isJava) {
          throw unsupported("a hyphen after a range or a class");
        }
        position++;
        members.add(new Literal('-', "\\-", flags));
      }
    }
    return new CharacterSet(negated, members, flags);
  }

  private Atom member() {
    Optional<MatchResult> posix = isJava ? Optional.empty() : take(POSIX_CLASS);
    if (posix.isPresent()) {
      return new NamedClass(posix.get().group(), flags);
    }
    if (at("[") || at("&&")) {
      throw unsupported("a set within a set");
    }
    return atom();
  }

  private Atom atom() {
    if (position == text.length()) {
      throw unsupported("a bracket that is not closed");
    }
    if (!at("\\")) {
      int codePoint = text.codePointAt(position);
      position += Character.charCount(codePoint);
      return new Literal(codePoint, Character.toString(codePoint), flags);
    }
    return take(isJava ? CLASS_IN_JAVA : CLASS_IN_JONI)
        .<Atom>map(named -> new NamedClass(named.group(), flags))
        .or(() -> take(HEX).map(this::hex))
        .or(() -> take(ESCAPE).map(this::escaped))
        .orElseThrow(this::unknown);
  }

  private Literal hex(MatchResult escape) {
    String digits = CharMatcher.anyOf("\\xu{}").removeFrom(escape.group());
    int codePoint = Integer.parseInt(digits, 16);
    // Joni takes two digits for one byte of UTF-8, and Java for a character.
    boolean isByte = escape.group(1) != null && codePoint > 0x7f;
    if (Character.getType(codePoint) == Character.SURROGATE || (isByte && !isJava)) {
      throw unsupported("the escape " + escape.group() + ", which is part of a character,");
    }
    return new Literal(codePoint, isByte ? "\\u00" + digits : escape.group(), flags);
  }

  private Literal escaped(MatchResult escape) {
    char letter = escape.group(1).charAt(0);
    int control = "tnrfae".indexOf(letter);
    return new Literal(
        control < 0 ? letter : "\t\n\r\f\007\033".charAt(control), escape.group(), flags);
  }

  private Literal quoted(int codePoint) {
    return new Literal(codePoint, Regex.quote(Character.toString(codePoint)), flags);
  }

  private UnsupportedPatternException unknown() {
    int length = at("(") ? 3 : at("\\") ? 2 : 1;
    return unsupported(
        "'" + text.substring(position, Math.min(text.length(), position + length)) + "'");
  }

  private boolean at(String token) {
    return text.startsWith(token, position);
  }

  private boolean skip(String token) {
    boolean found = at(token);
    position += found ? token.length() : 0;
    return found;
  }

  private Optional<MatchResult> take(Pattern token) {
    Matcher matcher = token.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    position = matcher.end();
    return Optional.of(matcher);
  }
}
