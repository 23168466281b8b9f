package dev.icebergudf.metadata;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.types.Type;
import java.util.List;
import java.util.regex.Pattern;

/** Writes definition IDs, and compares those that other writers spell in another way. */
final class DefinitionIds {
  /** The space in {@code decimal(9, 2)} and {@code geography(srid:4326, karney)}. */
  private static final Pattern SPACE_BEFORE_LAST_ARGUMENT = Pattern.compile(", (?=\\w{1,9}\\))");

  /** Arguments of a geospatial type that only restate its defaults. */
  private static final Pattern DEFAULT_ARGUMENTS =
      Pattern.compile(",spherical(?=\\))|\\(OGC:CRS84(,spherical)?\\)");

  private DefinitionIds() {}

  static String of(List<Type> signature) {
    return signature.stream().map(Type::toString).collect(joining(","));
  }

  /** A form that all the accepted spellings of one ID share. */
  static String comparable(String id) {
    String unspaced = SPACE_BEFORE_LAST_ARGUMENT.matcher(id).replaceAll(",");
    return DEFAULT_ARGUMENTS.matcher(unspaced).replaceAll("");
  }
}
