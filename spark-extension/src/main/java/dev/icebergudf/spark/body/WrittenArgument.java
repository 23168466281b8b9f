package dev.icebergudf.spark.body;

import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.Constant;
import dev.icebergudf.engine.match.Literal;
import dev.icebergudf.spark.type.Literals;
import dev.icebergudf.spark.type.SparkTypes;
import dev.icebergudf.types.PrimitiveType;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.types.DataType;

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
    return new Shape(name, value.dataType(), literal.isPresent() && value.foldable());
  }

  /** The argument for the picker, once its value is resolved. */
  CallArgument describe(Expression value) {
    // What looked like array(...) may have turned out to be a temporary function.
    Optional<Literal> known = literal.filter(each -> value.foldable());
    DataType type = value.dataType();
    return new CallArgument(
        name,
        known.isPresent() ? SparkTypes.fromSparkWithNoZone(type) : SparkTypes.fromSpark(type),
        type.simpleString(),
        known,
        parameter -> false);
  }

  /**
   * The value to cast. A timestamp with no zone keeps its digits, even where the session's zone
   * skips them.
   */
  Expression exactValue(Expression value) {
    return literal.orElse(null) instanceof Literal.Timestamp timestamp
        ? Literals.write(new Constant(PrimitiveType.TIMESTAMP, timestamp.value()))
        : value;
  }

  /** Never shows the literal, which may be part of a secure body. */
  @Override
  public String toString() {
    return name.orElse("");
  }
}
