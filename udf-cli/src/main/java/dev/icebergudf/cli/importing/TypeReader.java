package dev.icebergudf.cli.importing;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.source.TypeNames;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the types of one statement as its engine means them, and notes where Iceberg's differ. */
final class TypeReader {
  /** Types that Iceberg has only in a wider form, in which a body may give other answers. */
  private static final Pattern NARROW =
      Pattern.compile("tinyint|smallint|byte|short|time(stamp)? \\( [0-578] \\).*");

  private static final Set<String> DECIMALS = Set.of("decimal", "dec", "numeric");

  private final Dialect dialect;
  private final Set<String> notes = new LinkedHashSet<>();

  TypeReader(Dialect dialect) {
    this.dialect = dialect;
  }

  /** A line for each type that became a wider one. */
  Set<String> notes() {
    return notes;
  }

  /** The words and signs of a type, in lower case and with a space between each two. */
  static String spelling(SyntaxNode type) {
    return type.all()
        .filter(SyntaxNode::isToken)
        .map(token -> token.text().toLowerCase(Locale.ROOT))
        .map(word -> word.equals("integer") ? "int" : word)
        .collect(joining(" "));
  }

  Type read(SyntaxNode type) throws NotTakenException {
    try {
      return read(type, 0);
    } catch (IllegalArgumentException e) {
      throw new NotTakenException("Iceberg has no type for " + type.text());
    }
  }

  private Type read(SyntaxNode type, int depth) {
    checkArgument(depth <= Type.MAX_DEPTH);
    List<SyntaxNode> parts = partsOf(type);
    SyntaxNode word = type.children().get(0);
    if (type.is("ArrayType") || word.says("array")) {
      checkArgument(parts.size() == 1);
      return new ListType(read(parts.get(0), depth + 1));
    }
    if (word.says("map")) {
      checkArgument(parts.size() == 2);
      return new MapType(read(parts.get(0), depth + 1), read(parts.get(1), depth + 1));
    }
    if (!word.says("row", "struct")) {
      return simple(type);
    }
    List<StructType.Field> fields = new ArrayList<>();
    for (SyntaxNode field : parts) {
      checkArgument(!field.ownIdentifiers().isEmpty());
      fields.add(
          new StructType.Field(
              field.ownIdentifiers().get(0).text(), read(field.rules().get(1), depth + 1)));
    }
    checkArgument(!fields.isEmpty());
    return new StructType(fields);
  }

  /** The types or the fields in a type's brackets. */
  private static List<SyntaxNode> partsOf(SyntaxNode type) {
    return type.rules().stream()
        .filter(part -> !type.is("GenericType") || part.is("TypeParameter"))
        .flatMap(
            part ->
                part.is("TypeParameter", "ComplexColTypeList")
                    ? part.rules().stream()
                    : Stream.of(part))
        .toList();
  }

  private Type simple(SyntaxNode node) {
    String name = withDefaults(spelling(node));
    Type type = TypeNames.parse(name);
    // A source takes Iceberg's own names too, which here would be an engine's other type or none.
    checkArgument(new SqlTypes(dialect).toEngine(type).isPresent());
    if (NARROW.matcher(name).matches()) {
      notes.add(
          "%s becomes %s, which is wider"
              .formatted(node.text(), new SqlTypes(dialect).toEngine(type).orElseThrow()));
    }
    return type;
  }

  /** Says what an engine leaves unsaid, where a source would take it for something else. */
  private String withDefaults(String name) {
    if (DECIMALS.contains(name)) {
      return dialect == Dialect.TRINO ? "decimal(38,0)" : "decimal(10,0)";
    }
    return switch (dialect) {
      case TRINO -> name.replaceFirst("^(time|timestamp)(?=$| with)", "$1 ( 3 )");
      case SPARK -> name.equals("timestamp") ? "timestamptz" : name;
    };
  }
}
