package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DAY_TIME_INTERVAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.SMALLINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.TINYINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UUID;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.YEAR_MONTH_INTERVAL;
import static dev.icebergudf.cli.translate.tospark.value.Types.JSON;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.Decimal;
import dev.icebergudf.cli.translate.sql.SqlType.MapOf;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads Trino's types. The length of a {@code varchar} is dropped, since no rule depends on it. */
final class TypeReader {
  private static final Map<String, SqlType> NAMED =
      Map.ofEntries(
          Map.entry("unknown", UNKNOWN),
          Map.entry("boolean", BOOLEAN),
          Map.entry("tinyint", TINYINT),
          Map.entry("smallint", SMALLINT),
          Map.entry("int", INTEGER),
          Map.entry("integer", INTEGER),
          Map.entry("bigint", BIGINT),
          Map.entry("real", REAL),
          Map.entry("double", DOUBLE),
          Map.entry("varchar", VARCHAR),
          Map.entry("varbinary", VARBINARY),
          Map.entry("uuid", UUID),
          Map.entry("date", DATE),
          Map.entry("json", JSON));

  private final Parser parser;

  TypeReader(Parser parser) {
    this.parser = parser;
  }

  /** A type as Trino spells it. */
  SqlType parse(String text) {
    return named(text)
        .orElseGet(
            () ->
                parser.expression("CAST(NULL AS " + text + ")") instanceof SyntaxNode root
                    ? read(
                        root.all()
                            .filter(node -> node.is("Cast"))
                            .findFirst()
                            .orElseThrow()
                            .rules()
                            .get(1))
                    : new SqlType.Other(text));
  }

  SqlType of(Type type) {
    return Dialect.TRINO
        .types()
        .toEngine(type)
        .map(this::parse)
        .orElseGet(() -> new SqlType.Other(type.toString()));
  }

  static Optional<SqlType> named(String name) {
    return Optional.ofNullable(NAMED.get(Ascii.toLowerCase(name)));
  }

  static SqlType read(SyntaxNode type) {
    List<SyntaxNode> parts = type.rules();
    return switch (type.kind()) {
      case "GenericType" -> generic(type);
      case "DoublePrecisionType" -> DOUBLE;
      case "ArrayType", "LegacyArrayType" -> new ArrayOf(read(parts.get(0)));
      case "LegacyMapType" -> new MapOf(read(parts.get(0)), read(parts.get(1)));
      case "RowType" ->
          new RowOf(
              parts.stream().map(Syntax::ownName).map(name -> name.orElse("")).toList(),
              parts.stream().map(part -> read(Syntax.last(part))).toList());
      case "DateTimeType" ->
          Syntax.has(type, "TIMESTAMP")
              ? new Timestamp(number(type, 0).orElse(3), Syntax.has(type, "WITH"))
              : new SqlType.Other(type.text());
      case "IntervalType" ->
          parts.get(0).kind().contains("Month") ? YEAR_MONTH_INTERVAL : DAY_TIME_INTERVAL;
      default -> new SqlType.Other(type.text());
    };
  }

  /** The length of a {@code varchar(n)}. */
  static Optional<Integer> length(SyntaxNode type) {
    return type.is("GenericType") && type.rules().get(0).says("varchar")
        ? number(type, 0)
        : Optional.empty();
  }

  private static SqlType generic(SyntaxNode type) {
    String name = Ascii.toLowerCase(Syntax.ownName(type).orElseThrow());
    List<SqlType> parts =
        type.children("TypeParameter").stream()
            .flatMap(each -> each.rules().stream())
            .map(TypeReader::read)
            .toList();
    return switch (name) {
      case "decimal" ->
          new Decimal(number(type, 0).orElse(Decimal.MAX_PRECISION), number(type, 1).orElse(0));
      case "array" -> new ArrayOf(parts.get(0));
      case "map" -> new MapOf(parts.get(0), parts.get(1));
      default -> named(name).orElseGet(() -> new SqlType.Other(type.text()));
    };
  }

  private static Optional<Integer> number(SyntaxNode type, int position) {
    return type.children("TypeParameter").stream()
        .skip(position)
        .findFirst()
        .map(each -> Ints.tryParse(each.text()));
  }
}
