package dev.icebergudf.types;

/**
 * The type of a parameter or a result. {@code toString()} is the type's canonical spelling in a
 * definition ID, such as {@code struct<id:int,tags:list<string>>}.
 */
public sealed interface Type
    permits PrimitiveType,
        DecimalType,
        FixedType,
        GeometryType,
        GeographyType,
        ListType,
        MapType,
        StructType {

  /** How many lists, maps and structs may enclose one another in a type that is read. */
  int MAX_DEPTH = 100;

  /**
   * Reads a type as a definition ID spells it. Type names may be in any letter case, and spaces may
   * surround any part. A struct's field name cannot hold a colon, a comma or an angle bracket.
   *
   * @throws IllegalArgumentException if the text is not one type
   */
  static Type parse(String text) {
    return TypeSyntax.parse(text);
  }
}
