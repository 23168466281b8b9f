package dev.icebergudf.cli.syntax;

import com.google.common.base.CharMatcher;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Spark's own functions cut the fraction off a result that is declared whole, and this project's
 * round it. So a body that moves between the two gets a cast, which keeps its meaning.
 */
public final class IntegerResultCast {
  /** Tokens that make no fraction of whole numbers. */
  private static final String[] INTEGER_TOKENS = {
    "+", "-", "*", "%", "(", ")", ",", "=", "<>", "!=", "<", "<=", ">", ">=", "AND", "OR", "NOT",
    "IS", "NULL", "IN", "BETWEEN", "CASE", "WHEN", "THEN", "ELSE", "END", "SELECT", ";"
  };

  private static final SqlTypes TYPES = new SqlTypes(Dialect.SPARK);

  private final Parser parser;
  private final Body body;
  private final Definition overload;

  /** Takes Spark's parser, and the overload's body for Spark. */
  public IntegerResultCast(Parser parser, Body body, Definition overload) {
    this.parser = parser;
    this.body = body;
    this.overload = overload;
  }

  /** The text of a body for a source, with the result that it has in Spark's own function. */
  public String truncating(String sql) {
    return cast(sql, UnaryOperator.identity());
  }

  /** The text of a body for Spark's own function, with the result that it has in a source. */
  public String rounded(String sql) {
    return cast(sql, SqlTypes::rounding);
  }

  private String cast(String sql, UnaryOperator<Type> target) {
    Type result = overload.returnType();
    if (!containsInteger(result) || isIntegerArithmetic()) {
      return sql;
    }
    if (!overload.isTableFunction()) {
      return TYPES.plainCast(body.isQuery() ? "(" + sql + ")" : sql, target.apply(result));
    }
    List<String> names = new ArrayList<>();
    List<String> items = new ArrayList<>();
    for (StructType.Field column : overload.columns()) {
      String name = Dialect.SPARK.quote(column.name());
      names.add(name);
      items.add(
          containsInteger(column.type())
              ? TYPES.plainCast(name, target.apply(column.type())) + " AS " + name
              : name);
    }
    return "SELECT %s\nFROM (%s) AS t(%s)"
        .formatted(String.join(", ", items), sql, String.join(", ", names));
  }

  /** Whether the body is plain arithmetic on whole numbers, which needs no cast. */
  private boolean isIntegerArithmetic() {
    return body.calls().isEmpty()
        && parser.tokens(body.sql()).stream()
            .allMatch(
                token ->
                    token.says(INTEGER_TOKENS)
                        || CharMatcher.inRange('0', '9').matchesAllOf(token.text())
                        || overload.parameters().stream()
                            .anyMatch(
                                each ->
                                    isInteger(each.type()) && token.identifier().is(each.name())));
  }

  private static boolean containsInteger(Type type) {
    return !SqlTypes.rounding(type).equals(type);
  }

  private static boolean isInteger(Type type) {
    return type == PrimitiveType.INT || type == PrimitiveType.LONG;
  }
}
