package dev.icebergudf.cli.importing;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.source.TypeNames;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.Type;
import dev.icebergudf.types.TypeSyntax;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the types of one statement as its engine means them, and notes where Iceberg's differ. */
final class TypeReader {
  /** Types that Iceberg has only in a wider form, in which a body may give other answers. */
  private static final Pattern NARROW =
      Pattern.compile("tinyint|smallint|byte|short|time(stamp)?\\([0-578]\\).*");

  private static final Set<String> DECIMALS = Set.of("decimal", "dec", "numeric");

  private static final Map<String, String> ALIASES =
      Map.of("integer", "int", "double precision", "double", "char", "char(1)");

  private final Dialect dialect;
  private final Set<String> notes = new LinkedHashSet<>();

  TypeReader(Dialect dialect) {
    this.dialect = dialect;
  }

  /** A line for each type that became a wider one. */
  Set<String> notes() {
    return notes;
  }

  /** A text that all the spellings of a type share, and no other of the engine's types has. */
  String identity(String type) {
    List<String> names = new ArrayList<>();
    try {
      Type shape =
          TypeSyntax.parseSql(
              type,
              name -> {
                names.add(withoutAliases(name));
                return "int";
              });
      return Ascii.toLowerCase(shape + " of " + names);
    } catch (IllegalArgumentException e) {
      // It has a part that Iceberg lacks, such as a field with no name.
      return TypeNames.normalize(type);
    }
  }

  Type read(SyntaxNode type) throws NotImportableException {
    return read(words(type), type.text());
  }

  Type read(String type) throws NotImportableException {
    return read(type, type);
  }

  private Type read(String words, String written) throws NotImportableException {
    try {
      return TypeSyntax.parseSql(words, this::icebergName);
    } catch (IllegalArgumentException e) {
      throw new NotImportableException("Iceberg has no type for " + written);
    }
  }

  private String withoutAliases(String written) {
    String name = withDefaults(TypeNames.normalize(written)).replace(" without time zone", "");
    return ALIASES.getOrDefault(name, name).replaceFirst("^decimal\\((\\d+)\\)$", "decimal($1,0)");
  }

  /** The tokens of a type, without the NOT NULL and the COMMENT that may follow a Spark field. */
  static String words(SyntaxNode type) {
    Set<SyntaxNode> options =
        type.all()
            .filter(node -> node.is("ComplexColType"))
            .flatMap(
                field ->
                    field.children().stream()
                        .skip(field.children().indexOf(field.rules().get(1)) + 1L))
            .flatMap(SyntaxNode::all)
            .collect(toSet());
    return type.all()
        .filter(node -> node.isToken() && !options.contains(node))
        .map(SyntaxNode::text)
        .collect(joining(" "));
  }

  private String icebergName(String written) {
    String name = withDefaults(TypeNames.normalize(written));
    Type type = Type.parse(TypeNames.icebergName(name));
    // A source takes Iceberg's own names too, which here would be an engine's other type or none.
    String stored = dialect.types().toEngine(type).orElseThrow(IllegalArgumentException::new);
    if (NARROW.matcher(name).matches()) {
      notes.add("%s becomes %s, which is wider".formatted(TypeNames.normalize(written), stored));
    }
    return type.toString();
  }

  /** Says what an engine leaves unsaid, where a source would take it for something else. */
  private String withDefaults(String name) {
    if (DECIMALS.contains(name)) {
      return dialect == Dialect.TRINO ? "decimal(38,0)" : "decimal(10,0)";
    }
    return switch (dialect) {
      case TRINO -> name.replaceFirst("^(time|timestamp)(?=$| with)", "$1(3)");
      case SPARK -> name.equals("timestamp") ? "timestamptz" : name;
    };
  }
}
