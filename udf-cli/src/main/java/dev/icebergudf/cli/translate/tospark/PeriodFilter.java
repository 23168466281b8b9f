package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.shifted;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.cli.translate.tospark.value.Zone;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Writes a filter on the year, month, day or hour of a column as a range of that column. Trino
 * skips files by either form, and Spark only by the range.
 *
 * <pre>
 * year(placed) = 2025  =&gt;  placed &gt;= make_date(2025, 1, 1) AND placed &lt; make_date(2026, 1, 1)
 * </pre>
 */
final class PeriodFilter {
  /** The units of {@code date_trunc} that Trino skips files by. */
  private static final Set<String> UNITS = Set.of("year", "month", "day", "hour");

  /** Both engines hold the start of this year, and no table holds a later one. */
  private static final int MAX_YEAR = 99_999;

  private enum Reading {
    YEAR,
    DATE,
    TRUNCATED
  }

  /** An expression that reads the period of a column. */
  private record Period(Reading reading, String unit, SyntaxNode column) {}

  /** The column's least values whose period is no less than some value, and is greater than it. */
  private record Range(Sql start, Sql end) {}

  private final Place place;
  private final Period period;
  private final Value column;

  private PeriodFilter(Place place, Period period) {
    this.place = place;
    this.period = period;
    this.column = translate(period.column());
  }

  /**
   * The range for a test, if it is such a filter.
   *
   * @param operator a comparison, or BETWEEN or IN with or without NOT
   */
  static Optional<Sql> rewrite(Place place, String operator, List<SyntaxNode> operands) {
    boolean isMirrored = operator.matches("[<=>]+") && periodOf(operands.get(0)).isEmpty();
    List<SyntaxNode> others =
        isMirrored ? operands.subList(0, 1) : operands.subList(1, operands.size());
    return periodOf(operands.get(isMirrored ? 1 : 0))
        .filter(period -> place.onError() == OnError.RAISE && isFilter(place.node()))
        .filter(period -> others.stream().flatMap(SyntaxNode::all).noneMatch(n -> n.is("Query")))
        .map(period -> new PeriodFilter(place, period))
        .flatMap(filter -> filter.compare(isMirrored ? mirrored(operator) : operator, others));
  }

  private static String mirrored(String operator) {
    return switch (operator) {
      case "<", "<=" -> operator.replace('<', '>');
      case ">", ">=" -> operator.replace('>', '<');
      default -> operator;
    };
  }

  /** A body that is one condition may be a filter where it is called. */
  private static boolean isFilter(SyntaxNode condition) {
    SyntaxNode top = condition;
    for (SyntaxNode parent : (Iterable<SyntaxNode>) condition.ancestors()::iterator) {
      if (!parent.is("And", "Or", "LogicalNot") && Syntax.unwrap(parent).equals(parent)) {
        return parent.is("JoinCriteria", "StandaloneExpression")
            || (parent.is("QuerySpecification")
                && Syntax.after(parent, "WHERE").equals(Optional.of(top)));
      }
      top = parent;
    }
    return false;
  }

  private static Optional<Period> periodOf(SyntaxNode expression) {
    SyntaxNode node = Syntax.unwrap(expression);
    List<SyntaxNode> parts = node.rules();
    Period period = null;
    if (node.is("Extract") && parts.get(0).says("year")) {
      period = new Period(Reading.YEAR, "year", parts.get(1));
    } else if (node.is("Cast") && parts.get(1).says("date")) {
      period = new Period(Reading.DATE, "day", parts.get(0));
    } else if (node.is("FunctionCall") && parts.size() == 2 && parts.get(0).says("year", "date")) {
      period =
          parts.get(0).says("year")
              ? new Period(Reading.YEAR, "year", parts.get(1))
              : new Period(Reading.DATE, "day", parts.get(1));
    } else if (node.is("FunctionCall") && parts.size() == 3 && parts.get(0).says("date_trunc")) {
      SyntaxNode unit = Syntax.unwrap(parts.get(1));
      String name = unit.is("StringLiteral") ? unit.string().orElse("") : "";
      period = new Period(Reading.TRUNCATED, Ascii.toLowerCase(name), parts.get(2));
    }
    return Optional.ofNullable(period)
        .filter(each -> UNITS.contains(each.unit()))
        .filter(each -> Syntax.unwrap(each.column()).is("ColumnReference", "Dereference"));
  }

  private Optional<Sql> compare(String operator, List<SyntaxNode> others) {
    // Between two parameters' periods, nothing says which of them a caller's column will be.
    boolean isSymmetric =
        isConstant(column.sql()) && others.stream().anyMatch(each -> periodOf(each).isPresent());
    if (isSymmetric || !needsRange()) {
      return Optional.empty();
    }
    List<Value> values = others.stream().map(this::translate).toList();
    if (!values.stream().allMatch(value -> isConstant(value.sql()) && isComparable(value))) {
      return Optional.empty();
    }
    List<Range> ranges = values.stream().map(this::rangeOf).toList();
    Range first = ranges.get(0);
    Sql test =
        switch (operator) {
          case "<" -> before(first.start());
          case "<=" -> before(first.end());
          case ">" -> from(first.end());
          case ">=" -> from(first.start());
          case "BETWEEN", "NOT BETWEEN" -> and(from(first.start()), before(ranges.get(1).end()));
          default ->
              or(ranges.stream().map(each -> and(from(each.start()), before(each.end()))).toList());
        };
    return Optional.of(operator.equals("<>") || operator.startsWith("NOT") ? not(test) : test);
  }

  /** Spark finds the range by itself for a plain cast to a date, and a date is its own day. */
  private boolean needsRange() {
    if (column.type() == DATE) {
      return period.unit().equals("year") || period.unit().equals("month");
    }
    return column.type() instanceof Timestamp
        && (isInUtc() || (column.zone().equals(Zone.SESSION) && period.reading() != Reading.DATE));
  }

  private boolean isInUtc() {
    return Types.isZoned(column.type()) && column.zone().id().is("UTC");
  }

  /** Whether a call with constants for its arguments makes a constant of it. */
  private boolean isConstant(Sql value) {
    if (value.form() instanceof Sql.Name name) {
      return place.isParameter(name);
    }
    return !value.has(Sql.Trait.VOLATILE)
        && (!(value.form() instanceof Sql.Operation operation)
            || operation.operands().stream().allMatch(this::isConstant));
  }

  /** Whether Trino leaves the column's period in its own type to compare it with a value. */
  private boolean isComparable(Value value) {
    return switch (period.reading()) {
      case YEAR -> value.type().isIntegral();
      case DATE -> value.type() == DATE;
      case TRUNCATED ->
          (value.type() == DATE || value.type() instanceof Timestamp)
              && Types.common(column.type(), value.type()).equals(column.type());
    };
  }

  private Range rangeOf(Value value) {
    return switch (period.reading()) {
      case YEAR -> {
        Sql year =
            choose(
                List.of(
                    new When(value.is(">", MAX_YEAR), literal(MAX_YEAR)),
                    new When(value.is("<", -MAX_YEAR), literal(-MAX_YEAR))),
                value.sql());
        yield new Range(startOfYear(year), startOfYear(shifted(year, 1)));
      }
      case DATE ->
          new Range(startOfDay(value.sql()), startOfDay(call("date_add", value.sql(), literal(1))));
      case TRUNCATED -> {
        Value time =
            value.type().equals(column.type())
                ? value.inZone(column.zone())
                : place.apply("CAST", value, Value.of(NULL, column.type())).inZone(column.zone());
        Value floor = place.apply("date_trunc", Value.of(period.unit()), time);
        Sql next = place.apply("date_add", Value.of(period.unit()), Value.of(1), floor).sql();
        yield new Range(ifElse(comparison(floor.sql(), "=", time.sql()), time.sql(), next), next);
      }
    };
  }

  private Sql startOfYear(Sql year) {
    return startOfDay(call("make_date", year, literal(1), literal(1)));
  }

  /** Spark itself takes a date for its start in the session's zone. */
  private Sql startOfDay(Sql date) {
    return isInUtc()
        ? call("timestamp_seconds", times(call("unix_date", date), keyword("86400L")))
        : date;
  }

  private Sql from(Sql start) {
    return comparison(column.sql(), ">=", start);
  }

  private Sql before(Sql end) {
    return comparison(column.sql(), "<", end);
  }

  private Value translate(SyntaxNode node) {
    return place.context().expressions().translate(node, place.scope(), OnError.RAISE);
  }
}
