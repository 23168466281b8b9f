package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.SMALLINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.TINYINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;

import com.google.common.collect.Maps;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.sandbox.plan.SparkNode;
import dev.icebergudf.sandbox.plan.SparkType;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spark's types as those of a translation. One that Trino cannot hold becomes {@code Other}. */
public final class SparkTypes {
  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+),(\\d+)\\)");

  private static final Map<String, SqlType> BY_NAME =
      Maps.uniqueIndex(
          List.of(
              UNKNOWN,
              BOOLEAN,
              TINYINT,
              SMALLINT,
              INTEGER,
              BIGINT,
              REAL,
              DOUBLE,
              VARCHAR,
              VARBINARY,
              DATE,
              TIMESTAMP,
              TIMESTAMPTZ),
          (SqlType type) -> type.spell(Dialect.SPARK));

  private SparkTypes() {}

  public static SqlType of(SparkNode node) {
    return of(node.type());
  }

  private static SqlType of(SparkType type) {
    List<SqlType> parts = type.parts().stream().map(SparkTypes::of).toList();
    return switch (type.name()) {
      case "array" -> new SqlType.ArrayOf(parts.get(0));
      case "map" -> new SqlType.MapOf(parts.get(0), parts.get(1));
      case "struct" ->
          parts.isEmpty()
              ? new SqlType.Other("struct<>")
              : new SqlType.RowOf(type.fieldNames(), parts);
      default -> {
        Matcher decimal = DECIMAL.matcher(type.name());
        yield decimal.matches()
            ? new SqlType.Decimal(
                Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)))
            : BY_NAME.getOrDefault(type.name(), new SqlType.Other(type.name()));
      }
    };
  }
}
