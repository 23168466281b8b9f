package dev.icebergudf.cli.source;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Map.entry;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a type as Iceberg, Trino or Spark spells it. Where they differ, Iceberg's meaning holds.
 */
public final class TypeNames {
  private static final Map<String, String> SYNONYMS =
      Map.ofEntries(
          entry("tinyint", "int"),
          entry("byte", "int"),
          entry("smallint", "int"),
          entry("short", "int"),
          entry("integer", "int"),
          entry("bigint", "long"),
          entry("real", "float"),
          entry("double precision", "double"),
          entry("varbinary", "binary"),
          entry("timestamp_ntz", "timestamp"),
          entry("timestamp_ltz", "timestamptz"));

  private static final Pattern VARCHAR =
      Pattern.compile("(?:varchar|char(?:acter)? varying)(\\(\\d+\\))?");
  private static final Pattern CHAR = Pattern.compile("char(acter)?(\\(\\d+\\))?");
  private static final Pattern DECIMAL =
      Pattern.compile("(?:decimal|dec|numeric)\\((\\d+)(,\\d+)?\\)");
  private static final Pattern TIME = Pattern.compile("time(\\([0-6]\\))?( without time zone)?");
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "timestamp(?:\\([0-6]\\)|(\\([7-9]\\)))?(?:( with time zone)| without time zone)?");

  private static final Pattern OPENING =
      Pattern.compile("\\s*(list|array|map|struct|row)\\s*([<(])", Pattern.CASE_INSENSITIVE);
  private static final Pattern SIMPLE = Pattern.compile("[^<>(),]*+(\\([^()]*+\\)[^<>(),]*+)?");
  private static final Pattern FIELD_NAME =
      Pattern.compile("\\s*(?:\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|([^\\s:<>(),]++))\\s*:?");
  private static final Pattern PUNCTUATION = Pattern.compile("\\s*([,>)])");

  private final String text;
  private int position;

  private TypeNames(String text) {
    this.text = text;
  }

  /** Throws {@link IllegalArgumentException} if the text is not one type. */
  public static Type parse(String text) {
    if (CharMatcher.anyOf("\"`").matchesNoneOf(text)) {
      try {
        return Type.parse(text);
      } catch (IllegalArgumentException e) {
        // It may be SQL's spelling. If not, the error below names the part at fault.
      }
    }
    TypeNames names = new TypeNames(text);
    Type type = names.type(0);
    names.expect(text.substring(names.position).isBlank(), "nothing more");
    return type;
  }

  private Type type(int depth) {
    checkArgument(depth <= Type.MAX_DEPTH, "a type nests more than %s levels", Type.MAX_DEPTH);
    Matcher opening = at(OPENING);
    if (!opening.lookingAt()) {
      return simple(take(SIMPLE, "a type").group().strip());
    }
    position = opening.end();
    Type type =
        switch (Ascii.toLowerCase(opening.group(1))) {
          case "list", "array" -> new ListType(type(depth + 1));
          case "map" -> map(depth + 1);
          default -> struct(depth + 1);
        };
    String closing = opening.group(2).equals("<") ? ">" : ")";
    expect(accept(closing), "'" + closing + "'");
    return type;
  }

  private Type map(int depth) {
    Type key = type(depth);
    expect(accept(","), "','");
    return new MapType(key, type(depth));
  }

  private Type struct(int depth) {
    List<StructType.Field> fields = new ArrayList<>();
    do {
      fields.add(new StructType.Field(fieldName(), type(depth)));
    } while (accept(","));
    return new StructType(fields);
  }

  private String fieldName() {
    Matcher name = take(FIELD_NAME, "a field's name");
    if (name.group(1) != null) {
      return name.group(1).replace("\"\"", "\"");
    }
    return name.group(2) != null ? name.group(2).replace("``", "`") : name.group(3);
  }

  private Type simple(String written) {
    expect(!written.isEmpty(), "a type");
    String name =
        CharMatcher.whitespace()
            .collapseFrom(Ascii.toLowerCase(written), ' ')
            .replaceAll(" ?([(,]) ?| (?=\\))", "$1");
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      String scale = decimal.group(2) == null ? ",0" : decimal.group(2);
      return Type.parse("decimal(" + decimal.group(1) + scale + ")");
    }
    checkArgument(
        !List.of("decimal", "dec", "numeric").contains(name),
        "give the precision and the scale, as in decimal(9,2): the engines' defaults differ");
    checkArgument(
        !CHAR.matcher(name).matches(),
        "Iceberg has no text of a fixed length: write string, which is not padded");
    Matcher timestamp = TIMESTAMP.matcher(name);
    if (timestamp.matches()) {
      String zoned = timestamp.group(2) == null ? "timestamp" : "timestamptz";
      return Type.parse(timestamp.group(1) == null ? zoned : zoned + "_ns");
    }
    if (VARCHAR.matcher(name).matches()) {
      return Type.parse("string");
    }
    return Type.parse(TIME.matcher(name).matches() ? "time" : SYNONYMS.getOrDefault(name, written));
  }

  private boolean accept(String punctuation) {
    Matcher next = at(PUNCTUATION);
    boolean found = next.lookingAt() && next.group(1).equals(punctuation);
    if (found) {
      position = next.end();
    }
    return found;
  }

  private Matcher take(Pattern pattern, String what) {
    Matcher matcher = at(pattern);
    expect(matcher.lookingAt(), what);
    position = matcher.end();
    return matcher;
  }

  private Matcher at(Pattern pattern) {
    return pattern.matcher(text).region(position, text.length());
  }

  private void expect(boolean holds, String what) {
    checkArgument(
        holds,
        "\"%s\" is not a type: expected %s at character %s",
        Ascii.truncate(text, 100, "..."),
        what,
        position + 1);
  }
}
