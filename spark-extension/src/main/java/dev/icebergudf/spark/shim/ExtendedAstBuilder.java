package dev.icebergudf.spark.shim;

import com.google.common.base.CharMatcher;
import java.time.LocalDateTime;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.execution.SparkSqlAstBuilder;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;

/** Spark's tree builder, with what calls need of it in every release. */
class ExtendedAstBuilder extends SparkSqlAstBuilder {
  static final TreeNodeTag<LocalDateTime> WITH_NO_ZONE =
      new TreeNodeTag<>("iceberg-udf timestamp with no zone");

  private static final Set<DataType> TIME_TYPES =
      Set.of(DataTypes.DateType, DataTypes.TimestampType, DataTypes.TimestampNTZType);

  final ParserShim.Listener listener;

  ExtendedAstBuilder(ParserShim.Listener listener) {
    this.listener = listener;
  }

  /** Spark wants the value of a frame's bound at once, which a parameter gets only later. */
  @Override
  public Expression visitFrameBound(SqlBaseParser.FrameBoundContext context) {
    if (context.expression() == null || !listener.isReadingBody()) {
      return super.visitFrameBound(context);
    }
    Expression distance = expression(context.expression());
    return context.getStop().getText().equalsIgnoreCase("PRECEDING")
        ? new UnaryMinus(distance)
        : distance;
  }

  @Override
  public Expression visitSubscript(SqlBaseParser.SubscriptContext context) {
    return listener.onBuilding(super.visitSubscript(context));
  }

  @Override
  public Expression visitFunctionCall(SqlBaseParser.FunctionCallContext context) {
    return listener.onBuilding(super.visitFunctionCall(context));
  }

  /** Keeps what the text of a date or timestamp says, and its value no longer does. */
  @Override
  public Literal visitTypeConstructor(SqlBaseParser.TypeConstructorContext context) {
    Literal literal = super.visitTypeConstructor(context);
    if (!TIME_TYPES.contains(literal.dataType())) {
      return literal;
    }
    UTF8String text =
        UTF8String.fromString(CharMatcher.anyOf("'\"").trimFrom(context.getStop().getText()));
    if (DateTimeUtils.stringToDate(text).isEmpty()) {
      listener.onReadingClock(); // It says 'now' or 'today', or has a time of day and no date.
    } else if (context.getStart().getText().equalsIgnoreCase("TIMESTAMP")) {
      Option<Object> micros = DateTimeUtils.stringToTimestampWithoutTimeZone(text, false);
      if (micros.isDefined()) {
        literal.setTagValue(WITH_NO_ZONE, DateTimeUtils.microsToLocalDateTime((Long) micros.get()));
      }
    }
    return literal;
  }
}
