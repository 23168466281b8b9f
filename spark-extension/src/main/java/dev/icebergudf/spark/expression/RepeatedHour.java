package dev.icebergudf.spark.expression;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DateType;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/**
 * Picks the instant that Trino picks for a local time that the clocks repeat. Spark's cast takes
 * the earlier one. Trino's takes the offset in force at about that time in UTC, which east of
 * Greenwich gives the later one. Trino's choice is kept because it coerces arguments itself where
 * the inliner is off.
 */
public final class RepeatedHour extends CustomUnary {
  private static final long MICROS_PER_SECOND = TimeUnit.SECONDS.toMicros(1);

  /** No change of the clocks has moved them by more. */
  private static final Duration LONGEST_REPEAT = Duration.ofDays(1);

  private final ZoneId zone;

  private RepeatedHour(Expression instant, ZoneId zone) {
    super(instant);
    this.zone = zone;
  }

  /** Takes Spark's own cast of a local time in a zone. */
  public static Expression after(Expression cast, ZoneId zone) {
    return zone.getRules().isFixedOffset() ? cast : new RepeatedHour(cast, zone);
  }

  /**
   * A comparison or a cast to a date without this, where that changes nothing, so that a table can
   * prune by it. Any other node is returned as it is.
   */
  public static Expression unwrap(Expression node) {
    boolean readsLocalTime =
        node instanceof IsNull
            || node instanceof IsNotNull
            || (node instanceof Cast cast
                && cast.dataType() instanceof DateType
                && cast.child() instanceof RepeatedHour choice
                && cast.zoneId().equals(choice.zone));
    return node.mapChildren(
        child ->
            child instanceof RepeatedHour choice
                    && (readsLocalTime
                        || (node instanceof BinaryComparison
                            && node.children().exists(choice::isFarFromRepeats)))
                ? choice.value()
                : child);
  }

  private boolean isFarFromRepeats(Expression other) {
    if (!(other instanceof Literal literal && literal.value() instanceof Long micros)) {
      return false;
    }
    Instant instant = Instant.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND));
    ZoneOffsetTransition next = zone.getRules().nextTransition(instant.minus(LONGEST_REPEAT));
    return next == null || next.getInstant().isAfter(instant.plus(LONGEST_REPEAT));
  }

  /** It is public for generated code. */
  public long choose(long micros) {
    ZoneRules rules = zone.getRules();
    Instant earlier = Instant.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND));
    ZoneOffset first = rules.getOffset(earlier);
    Instant localAsUtc = earlier.plusSeconds(first.getTotalSeconds());
    ZoneOffset chosen =
        rules.getOffset(localAsUtc.minusSeconds(rules.getOffset(localAsUtc).getTotalSeconds()));
    return rules.isValidOffset(earlier.atOffset(first).toLocalDateTime(), chosen)
        ? micros + (first.getTotalSeconds() - chosen.getTotalSeconds()) * MICROS_PER_SECOND
        : micros;
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    return value().eval(input) instanceof Long micros ? choose(micros) : null;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return callWithValue("choose", context, result);
  }

  @Override
  protected List<Object> fields() {
    return List.of(value(), zone);
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new RepeatedHour(children.head(), zone);
  }

  @Override
  public Seq<Enumeration.Value> nodePatterns() {
    return BoundScalar.PATTERNS;
  }

  @Override
  public String sql() {
    return value().sql();
  }

  @Override
  public String toString() {
    return "repeated_hour(" + value() + ")";
  }
}
