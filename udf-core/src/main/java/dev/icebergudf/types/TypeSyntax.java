package dev.icebergudf.types;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text form of a type in one pass, as Iceberg spells it or as SQL does. */
public final class TypeSyntax {
  private static final CharMatcher PUNCTUATION = CharMatcher.anyOf("<>()[],");
  private static final CharMatcher END_OF_CRS = CharMatcher.anyOf(",)");
  private static final CharMatcher END_OF_FIELD_NAME = CharMatcher.anyOf(":<>,");

  private static final Pattern OPENING = Pattern.compile("(?i)\\s*(list|map|struct)\\s*(<)");
  private static final Pattern SQL_OPENING =
      Pattern.compile("(?i)\\s*(list|array|map|struct|row)\\s*([<(])");
  private static final Pattern SQL_FIELD_NAME =
      Pattern.compile("\\s*(\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`|[^\\s:<>(),]++)\\s*:?");

  /** Trino also spells a list with this word after the type of its elements. */
  private static final Pattern SQL_ARRAY_SUFFIX = Pattern.compile("(?i)\\s+array\\b");

  /** Words, with at most one pair of brackets among them: {@code time(3) with time zone}. */
  private static final Pattern SQL_NAME =
      Pattern.compile(
          "\\s*+(?=[^<>(),])%1$s(\\([^()]*+\\)%1$s)?"
              .formatted("(?:(?!(?i:\\sarray\\b))[^<>(),])*+"));

  private final String text;
  private final @Nullable UnaryOperator<String> sqlNames;
  private int position;

  private TypeSyntax(String text, @Nullable UnaryOperator<String> sqlNames) {
    this.text = text;
    this.sqlNames = sqlNames;
  }

  static Type parse(String text) {
    return new TypeSyntax(text, null).read();
  }

  /**
   * Reads a type whose lists, maps and structs may be spelled as in Iceberg, Trino or Spark.
   *
   * @param names gives Iceberg's name for each type in it that has no parts
   * @throws IllegalArgumentException if the text is not one type
   */
  public static Type parseSql(String text, UnaryOperator<String> names) {
    return new TypeSyntax(text, names).read();
  }

  private Type read() {
    try {
      return whole();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "\"" + abbreviated(text) + "\" is not a type: " + e.getMessage(), e);
    }
  }

  private Type whole() {
    Type type = type(0);
    checkArgument(atEnd(), "unexpected text at character %s", position + 1);
    return type;
  }

  private Type type(int depth) {
    checkDepth(depth);
    Type type =
        accept(sqlNames == null ? OPENING : SQL_OPENING)
            .map(opening -> nested(opening, depth + 1))
            .orElseGet(this::simple);
    for (int levels = depth + 1;
        sqlNames != null && accept(SQL_ARRAY_SUFFIX).isPresent();
        levels++) {
      checkDepth(levels);
      type = new ListType(type);
    }
    return type;
  }

  private Type nested(MatchResult opening, int depth) {
    return closedBy(
        opening.group(2).equals("<") ? '>' : ')',
        switch (Ascii.toLowerCase(opening.group(1))) {
          case "list", "array" -> new ListType(type(depth));
          case "map" -> new MapType(type(depth), after(',').type(depth));
          default -> struct(depth);
        });
  }

  private Type simple() {
    if (sqlNames != null) {
      return new TypeSyntax(sqlNames.apply(take(SQL_NAME, "a type").group().strip()), null).whole();
    }
    String name = Ascii.toLowerCase(until(PUNCTUATION));
    checkArgument(
        !List.of("list", "map", "struct").contains(name),
        "expected '<' at character %s",
        position + 1);
    return switch (name) {
      case "decimal" -> closedBy(')', new DecimalType(after('(').number(), after(',').number()));
      case "fixed" -> closedBy(']', new FixedType(after('[').number()));
      case "geometry" ->
          accept('(')
              ? closedBy(')', new GeometryType(until(END_OF_CRS)))
              : new GeometryType(GeometryType.DEFAULT_CRS);
      case "geography" -> geography();
      default -> primitive(name);
    };
  }

  private Type geography() {
    if (!accept('(')) {
      return new GeographyType(GeometryType.DEFAULT_CRS, GeographyType.DEFAULT_ALGORITHM);
    }
    String crs = until(END_OF_CRS);
    String algorithm =
        accept(',') ? Ascii.toLowerCase(until(PUNCTUATION)) : GeographyType.DEFAULT_ALGORITHM;
    return closedBy(')', new GeographyType(crs, algorithm));
  }

  private Type struct(int depth) {
    List<StructType.Field> fields = new ArrayList<>();
    if (sqlNames != null || atEnd() || text.charAt(position) != '>') {
      do {
        fields.add(new StructType.Field(fieldName(), type(depth)));
      } while (accept(','));
    }
    return new StructType(fields);
  }

  private String fieldName() {
    if (sqlNames == null) {
      String name = until(END_OF_FIELD_NAME);
      after(':');
      return name;
    }
    String name = take(SQL_FIELD_NAME, "a field's name").group(1);
    String quote = name.substring(0, 1);
    boolean isQuoted = name.length() > 1 && "\"`".contains(quote) && name.endsWith(quote);
    return isQuoted ? name.substring(1, name.length() - 1).replace(quote + quote, quote) : name;
  }

  private static Type primitive(String name) {
    for (PrimitiveType type : PrimitiveType.values()) {
      if (type.toString().equals(name)) {
        return type;
      }
    }
    throw new IllegalArgumentException(
        "Iceberg has no \"%s\". It has %s, decimal(P,S), fixed[N], geometry, geography, list, map and struct"
            .formatted(
                abbreviated(name),
                Arrays.stream(PrimitiveType.values()).map(Type::toString).collect(joining(", "))));
  }

  private int number() {
    int start = position;
    Integer number = Ints.tryParse(until(PUNCTUATION));
    if (number == null) {
      throw new IllegalArgumentException("expected a number at character " + (start + 1));
    }
    return number;
  }

  private String until(CharMatcher end) {
    int start = position;
    int found = end.indexIn(text, start);
    position = found < 0 ? text.length() : found;
    return text.substring(start, position).strip();
  }

  private Type closedBy(char bracket, Type type) {
    after(bracket);
    return type;
  }

  private TypeSyntax after(char expected) {
    checkArgument(accept(expected), "expected '%s' at character %s", expected, position + 1);
    return this;
  }

  private boolean accept(char expected) {
    if (atEnd() || text.charAt(position) != expected) {
      return false;
    }
    position++;
    return true;
  }

  private Optional<MatchResult> accept(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    position = matcher.end();
    return Optional.of(matcher);
  }

  private MatchResult take(Pattern pattern, String what) {
    Optional<MatchResult> match = accept(pattern);
    checkArgument(match.isPresent(), "expected %s at character %s", what, position + 1);
    return match.get();
  }

  private static void checkDepth(int depth) {
    checkArgument(depth <= Type.MAX_DEPTH, "it nests more than %s levels", Type.MAX_DEPTH);
  }

  /** Passes over white space, and tells whether that was all that remained. */
  private boolean atEnd() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    return position == text.length();
  }

  private static String abbreviated(String text) {
    return Ascii.truncate(text, 100, "...");
  }
}
