package dev.icebergudf.cli.source;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Map.entry;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.icebergudf.types.Type;
import dev.icebergudf.types.TypeSyntax;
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

  private TypeNames() {}

  /** Throws {@link IllegalArgumentException} if the text is not one type. */
  public static Type parse(String text) {
    if (CharMatcher.anyOf("\"`").matchesNoneOf(text)) {
      try {
        return Type.parse(text);
      } catch (IllegalArgumentException e) {
        // It may be SQL's spelling. If not, the error below names the part at fault.
      }
    }
    return TypeSyntax.parseSql(text, TypeNames::icebergName);
  }

  /** A type's words in lower case, with no blank that can be left out. */
  public static String normalize(String written) {
    return CharMatcher.whitespace()
        .collapseFrom(Ascii.toLowerCase(written), ' ')
        .replaceAll(" ?([(,]) ?| (?=\\))", "$1");
  }

  /** Takes a type with no parts. A name that SQL does not have is left as it is. */
  public static String icebergName(String written) {
    String name = normalize(written);
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      String scale = decimal.group(2) == null ? ",0" : decimal.group(2);
      return "decimal(" + decimal.group(1) + scale + ")";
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
      return timestamp.group(1) == null ? zoned : zoned + "_ns";
    }
    if (VARCHAR.matcher(name).matches()) {
      return "string";
    }
    return TIME.matcher(name).matches() ? "time" : SYNONYMS.getOrDefault(name, written);
  }
}
