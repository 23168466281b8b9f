package dev.icebergudf.spark.body;

import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.Constant;
import dev.icebergudf.engine.match.Literal;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.type.Literals;
import dev.icebergudf.spark.type.SparkTypes;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * What the text of an argument says, and analysis would hide: a parameter of the calling body may
 * become a constant, and the pick must not depend on its value.
 */
public record WrittenArgument(Optional<String> name, Optional<Literal> literal) {
  /** All that {@link #describe} depends on, but for a literal's value. */
  record Shape(Optional<String> name, DataType type, boolean isLiteral) {}

  /** Takes an argument as it came from the parser. */
  public static WrittenArgument of(Expression argument) {
    Optional<String> name =
        argument instanceof NamedArgumentExpression named
            ? Optional.of(named.key())
            : Optional.empty();
    return new WrittenArgument(name, Literals.read(valueOf(argument)));
  }

  /** An argument without its name. */
  public static Expression valueOf(Expression argument) {
    return argument instanceof NamedArgumentExpression named ? named.value() : argument;
  }

  Shape shape(Expression value) {
    return new Shape(name, value.dataType(), literalOf(value).isPresent());
  }

  /** The argument for the picker, once its value is resolved. */
  CallArgument describe(Expression value) {
    Optional<Literal> known = literalOf(value);
    DataType type = value.dataType();
    return new CallArgument(
        name,
        known.isPresent() ? SparkTypes.fromSparkWithNoZone(type) : SparkTypes.fromSpark(type),
        type.simpleString(),
        known);
  }

  /**
   * The value to cast. A timestamp with no zone keeps its digits, even where the session's zone
   * skips them.
   */
  Expression exactValue(Expression value) {
    if (!value.dataType().existsRecursively(DataTypes.TimestampType::equals)) {
      return value;
    }
    return literalOf(value)
        .flatMap(
            known ->
                SparkTypes.fromSparkWithNoZone(value.dataType())
                    .flatMap(type -> Constant.of(known, type)))
        .map(Literals::write)
        .orElse(value);
  }

  /**
   * What looked like array(...) may have turned out to be a temporary function. A field's name, as
   * in {@code struct(1 AS n)}, keeps Spark from seeing a constant until the end of analysis.
   */
  private Optional<Literal> literalOf(Expression value) {
    return literal.filter(
        unused ->
            Trees.transformUp(value, node -> node instanceof Alias field ? field.child() : node)
                .foldable());
  }

  /** Never shows the literal, which may be part of a secure body. */
  @Override
  public String toString() {
    return name.orElse("");
  }
}
