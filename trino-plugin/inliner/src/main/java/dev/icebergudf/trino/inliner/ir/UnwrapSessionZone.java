package dev.icebergudf.trino.inliner.ir;

import static io.trino.spi.function.OperatorType.IDENTICAL;
import static io.trino.spi.function.OperatorType.LESS_THAN;
import static io.trino.spi.function.OperatorType.LESS_THAN_OR_EQUAL;
import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;

import dev.icebergudf.trino.inliner.shim.BinaryComparison;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.airlift.slice.Slice;
import io.trino.Session;
import io.trino.spi.function.OperatorType;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.TimeZoneKey;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.sql.PlannerContext;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Cast;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.In;
import io.trino.sql.ir.IrExpressions;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.IsNull;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.ProjectNode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes the move to the {@link SessionZone} out of comparisons, so that a connector can prune by
 * them. It runs with Trino's {@code UnwrapCastInComparison}, and can go once Trino unwraps {@code
 * at_timezone} itself. With {@code z} for {@code at_timezone(t, <the session's zone>)}:
 *
 * <pre>
 * z &lt; x, z IN (...), z IS NULL    =&gt;  t &lt; x, t IN (...), t IS NULL
 * CAST(z AS date) = DATE '...'    =&gt;  &lt;that day's start&gt; &lt;= t AND t &lt; &lt;the next day's start&gt;
 * year(z) &lt; 2025                  =&gt;  t &lt; &lt;that year's start&gt;
 * date_trunc('month', z) &gt; x      =&gt;  &lt;the start of the month after x&gt; &lt;= t
 * </pre>
 *
 * <p>It also takes single fields out of the {@link RebuiltRows} that hold such instants.
 */
public record UnwrapSessionZone(PlannerContext planner, Session session) {
  /** Constants further from our era are left alone, since Trino has no instants near some. */
  private static final int MAX_YEAR = 9999;

  /** An expression that tells which hour, day, month or year an instant is in. */
  private record Truncation(Expression instant, ChronoUnit unit) {}

  public Expression rewrite(Expression expression) {
    return SessionZone.isUsedIn(session) ? rewriteUp(expression) : expression;
  }

  /**
   * A projection as it would be with no zone set. Trino pushes a filter that names a column twice
   * only through a projection that leaves the column as it is, and this is for it to decide by.
   */
  public static ProjectNode withoutZones(Session session, ProjectNode node) {
    if (!SessionZone.isUsedIn(session)) {
      return node;
    }
    Assignments stripped =
        node.getAssignments().rewrite(value -> SessionZone.strip(session, value));
    return new ProjectNode(node.getId(), node.getSource(), stripped);
  }

  private Expression rewriteUp(Expression expression) {
    Expression node = Operands.rewrite(expression, this::rewriteUp);
    if (node instanceof FieldReference field) {
      return RebuiltRows.field(field, part -> SessionZone.strip(session, part)).orElse(node);
    }
    if (node.children().stream().noneMatch(this::readsZone)) {
      return node;
    }
    if (isZoned(node) || node instanceof In || node instanceof IsNull) {
      return withOperands(node);
    }
    Optional<BinaryComparison> comparison = TrinoRelease.asComparison(node);
    if (comparison.isPresent()) {
      BinaryComparison each = comparison.get();
      return asRange(each.operator(), each.left(), each.right(), true)
          .or(() -> asRange(each.operator(), each.right(), each.left(), false))
          .orElseGet(() -> withOperands(node));
    }
    return readsZone(node.children().getFirst()) && isDeterministic(node)
        ? TrinoRelease.expandShorthand(planner, node).flatMap(this::rewriteIfChanged).orElse(node)
        : node;
  }

  /** Trino would turn an expansion that gains nothing back into its shorthand, without end. */
  private Optional<Expression> rewriteIfChanged(Expression expansion) {
    return Optional.of(rewriteUp(expansion)).filter(result -> !result.equals(expansion));
  }

  /** The same node over instants in whatever zone they came. */
  private Expression withOperands(Expression node) {
    return Operands.rewrite(node, part -> SessionZone.strip(session, part));
  }

  private boolean isZoned(Expression expression) {
    return SessionZone.operand(session, expression).isPresent();
  }

  private boolean readsZone(Expression expression) {
    return isZoned(expression) || asTruncation(expression).isPresent();
  }

  private Optional<Truncation> asTruncation(Expression expression) {
    ChronoUnit unit = unitOf(expression);
    return unit == null
        ? Optional.empty()
        : SessionZone.operand(session, expression.children().getLast())
            .map(instant -> new Truncation(instant, unit));
  }

  private static @Nullable ChronoUnit unitOf(Expression expression) {
    if (!(expression instanceof Call call)) {
      return expression instanceof Cast && expression.type().equals(DATE) ? ChronoUnit.DAYS : null;
    }
    return switch (TrinoRelease.builtInName(call.function()).orElse("")) {
      case "date" -> ChronoUnit.DAYS;
      case "year" -> ChronoUnit.YEARS;
      case "date_trunc" ->
          call.arguments().getFirst() instanceof Constant constant
                  && constant.value() instanceof Slice name
              ? CalendarPeriod.UNITS.stream()
                  .filter(unit -> unit.name().equalsIgnoreCase(name.toStringUtf8() + "s"))
                  .findFirst()
                  .orElse(null)
              : null;
      default -> null;
    };
  }

  /** A comparison of a truncation with a constant, as one of the instant with a period's ends. */
  private Optional<Expression> asRange(
      OperatorType operator, Expression operand, Expression other, boolean isOnLeft) {
    Truncation truncation = asTruncation(operand).orElse(null);
    if (truncation == null
        || !isDeterministic(operand)
        || !(other instanceof Constant constant)
        || constant.value() == null) {
      return Optional.empty();
    }
    Optional<Instant> given = instantOf(constant);
    CalendarPeriod period =
        given
            .map(instant -> LocalDateTime.ofInstant(instant, zone()))
            .or(() -> startOf(constant))
            .filter(time -> Math.abs(time.getYear()) <= MAX_YEAR)
            .flatMap(time -> CalendarPeriod.around(time, truncation.unit(), zone()))
            .orElse(null);
    if (period == null) {
      return Optional.empty();
    }
    boolean isStart = given.map(period.start()::equals).orElse(true);
    Expression instant = truncation.instant();
    if (operator == LESS_THAN || operator == LESS_THAN_OR_EQUAL) {
      // The period's own instants belong above the bound in "t < start" and "start <= t" alone.
      boolean atStart = isStart && isOnLeft == (operator == LESS_THAN);
      Instant bound = atStart ? period.start() : period.end();
      return Optional.of(isOnLeft ? isBefore(instant, bound) : isFrom(instant, bound));
    }
    if (!isStart) {
      return Optional.empty();
    }
    Expression within =
        IrUtils.and(isFrom(instant, period.start()), isBefore(instant, period.end()));
    return Optional.of(
        operator == IDENTICAL
            ? IrUtils.and(IrExpressions.not(planner.getMetadata(), new IsNull(instant)), within)
            : within);
  }

  /** A fraction of a millisecond matters only in that no period starts there. */
  private static Optional<Instant> instantOf(Constant constant) {
    if (constant.value() instanceof LongTimestampWithTimeZone instant) {
      return Optional.of(
          Instant.ofEpochMilli(instant.getEpochMillis())
              .plusNanos(Integer.signum(instant.getPicosOfMilli())));
    }
    return constant.type() instanceof TimestampWithTimeZoneType
            && constant.value() instanceof Long packed
        ? Optional.of(Instant.ofEpochMilli(unpackMillisUtc(packed)))
        : Optional.empty();
  }

  /** The start of a date, or of the year with a number. */
  private static Optional<LocalDateTime> startOf(Constant constant) {
    if (!(constant.value() instanceof Long number)) {
      return Optional.empty();
    }
    if (constant.type().equals(DATE)) {
      return Optional.of(LocalDate.ofEpochDay(number).atStartOfDay());
    }
    return number >= -MAX_YEAR && number <= MAX_YEAR
        ? Optional.of(LocalDateTime.of(number.intValue(), 1, 1, 0, 0))
        : Optional.empty();
  }

  private Expression isBefore(Expression instant, Instant bound) {
    return TrinoRelease.comparison(
        planner, new BinaryComparison(LESS_THAN, instant, like(instant, bound)));
  }

  private Expression isFrom(Expression instant, Instant bound) {
    return TrinoRelease.comparison(
        planner, new BinaryComparison(LESS_THAN_OR_EQUAL, like(instant, bound), instant));
  }

  /** A whole second as a constant of an instant's type. */
  private Constant like(Expression instant, Instant value) {
    TimestampWithTimeZoneType type = (TimestampWithTimeZoneType) instant.type();
    TimeZoneKey zone = session.getTimeZoneKey();
    return type.isShort()
        ? new Constant(type, packDateTimeWithZone(value.toEpochMilli(), zone))
        : new Constant(
            type,
            LongTimestampWithTimeZone.fromEpochMillisAndFraction(value.toEpochMilli(), 0, zone));
  }

  private ZoneId zone() {
    return session.getTimeZoneKey().getZoneId();
  }
}
