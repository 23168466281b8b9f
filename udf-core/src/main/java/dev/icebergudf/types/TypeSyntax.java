package dev.icebergudf.types;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the text form of a type, in one pass. */
final class TypeSyntax {
  private static final CharMatcher PUNCTUATION = CharMatcher.anyOf("<>()[],");
  private static final CharMatcher END_OF_CRS = CharMatcher.anyOf(",)");
  private static final CharMatcher END_OF_FIELD_NAME = CharMatcher.anyOf(":<>,");

  private final String text;
  private int position;

  private TypeSyntax(String text) {
    this.text = text;
  }

  static Type parse(String text) {
    TypeSyntax syntax = new TypeSyntax(text);
    try {
      Type type = syntax.type(0);
      checkArgument(syntax.atEnd(), "unexpected text at character %s", syntax.position + 1);
      return type;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "\"" + abbreviated(text) + "\" is not a type: " + e.getMessage(), e);
    }
  }

  private Type type(int depth) {
    checkArgument(depth <= Type.MAX_DEPTH, "it nests more than %s levels", Type.MAX_DEPTH);
    String name = Ascii.toLowerCase(until(PUNCTUATION));
    return switch (name) {
      case "decimal" -> closedBy(')', new DecimalType(after('(').number(), after(',').number()));
      case "fixed" -> closedBy(']', new FixedType(after('[').number()));
      case "geometry" ->
          accept('(')
              ? closedBy(')', new GeometryType(until(END_OF_CRS)))
              : new GeometryType(GeometryType.DEFAULT_CRS);
      case "geography" -> geography();
      case "list" -> closedBy('>', new ListType(after('<').type(depth + 1)));
      case "map" ->
          closedBy('>', new MapType(after('<').type(depth + 1), after(',').type(depth + 1)));
      case "struct" -> after('<').struct(depth + 1);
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
    if (accept('>')) {
      return new StructType(fields);
    }
    do {
      fields.add(new StructType.Field(until(END_OF_FIELD_NAME), after(':').type(depth)));
    } while (accept(','));
    return closedBy('>', new StructType(fields));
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
