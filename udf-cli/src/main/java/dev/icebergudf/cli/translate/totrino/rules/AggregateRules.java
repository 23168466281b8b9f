package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Conditions.number;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.shifted;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.Expressions.tryCast;
import static dev.icebergudf.cli.translate.sql.Nulls.noneIsNull;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.array;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.totrino.expression.Aggregation;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.Mode;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Aggregates, over groups or over windows. */
final class AggregateRules {
  /** Kinds that give the same for a list in any order. */
  private static final Set<String> IGNORES_ORDER =
      Set.of(
          "SortArray", "ArraySort", "Size", "ArraySize", "ArrayContains", "ArrayMax", "ArrayMin");

  private AggregateRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("DISTINCT and FILTER", "AggregateExpression", call -> call.loose(0));
    rules.add("count", "Count", AggregateRules::count);
    rules.add("count_if", "CountIf", call -> plain(call, "count_if"));
    rules.add("sum", "Sum", AggregateRules::sum);
    rules.add("avg", "Average", AggregateRules::average);
    rules.add("min", "Min", call -> extreme(call, "min"));
    rules.add("max", "Max", call -> extreme(call, "max"));
    rules.add("min_by", "MinBy", call -> extreme(call, "min_by"));
    rules.add("max_by", "MaxBy", call -> extreme(call, "max_by"));
    rules.add("bool_and", "BoolAnd", call -> plain(call, call.spelling("bool_and", "every")));
    rules.add("bool_or", "BoolOr", call -> plain(call, "bool_or"));
    rules.add("bit_and", "BitAndAgg", call -> plain(call, "bitwise_and_agg").typed(BIGINT));
    rules.add("bit_or", "BitOrAgg", call -> plain(call, "bitwise_or_agg").typed(BIGINT));
    rules.add("bit_xor", "BitXorAgg", call -> plain(call, "bitwise_xor_agg").typed(BIGINT));
    rules.add("stddev", "StddevSamp", call -> plain(call, call.spelling("stddev", "stddev_samp")));
    rules.add("stddev_pop", "StddevPop", call -> plain(call, "stddev_pop"));
    rules.add(
        "variance", "VarianceSamp", call -> plain(call, call.spelling("variance", "var_samp")));
    rules.add("var_pop", "VariancePop", call -> plain(call, "var_pop"));
    rules.add("covar_samp", "CovSample", call -> plain(call, "covar_samp"));
    rules.add("covar_pop", "CovPopulation", call -> plain(call, "covar_pop"));
    rules.add("regr_count", "RegrCount", call -> ofPairs(call, "count", 0));
    rules.add("regr_avgy", "RegrAvgY", call -> ofPairs(call, "avg", 0));
    rules.add("regr_avgx", "RegrAvgX", call -> ofPairs(call, "avg", 1));
    rules.add(
        "regr_syy",
        "RegrSYY",
        call -> times(ofPairs(call, "count", 0), ofPairs(call, "var_pop", 0)));
    rules.add(
        "regr_sxx",
        "RegrSXX",
        call -> times(ofPairs(call, "count", 1), ofPairs(call, "var_pop", 1)));
    rules.add(
        "regr_sxy", "RegrSXY", call -> times(ofPairs(call, "count", 0), plain(call, "covar_pop")));
    rules.add("regr_slope", "RegrSlope", call -> plain(call, "regr_slope"));
    rules.add("regr_intercept", "RegrIntercept", call -> plain(call, "regr_intercept"));
    rules.add("median", "Median", call -> percentile(call, literal(0.5)));
    rules.add("percentile", "Percentile", AggregateRules::percentile);
    rules.add("percentile_cont", "PercentileCont", AggregateRules::percentile);
    rules.add("collect_list", "CollectList", call -> collect(call, false));
    rules.add("collect_set", "CollectSet", call -> collect(call, true));
    rules.add("listagg", "ListAgg", AggregateRules::join);
    rules.add("first", "First AnyValue", call -> end(call, "first_value", 1));
    rules.add("last", "Last", call -> end(call, "last_value", -1));
  }

  private static Sql plain(SparkCall call, String function) {
    return new Aggregation(call).of(function, call.arguments().toArray(Sql[]::new));
  }

  private static Sql count(SparkCall call) {
    Aggregation rows = new Aggregation(call);
    if (call.arity() == 1) {
      return rows.of("count", call.isWritten("count\\s*\\(\\s*\\*") ? keyword("*") : call.loose(0));
    }
    List<Sql> values = call.arguments();
    return rows.of("count", onlyIf(noneIsNull(values.toArray(Sql[]::new)), call("ROW", values)));
  }

  /** Trino sums floats as floats, and has more room for a sum of decimals. */
  private static Sql sum(SparkCall call) {
    SqlType type = call.type();
    Mode mode = Mode.of(call);
    if (mode == Mode.TRY && call.typeOf(0) == BIGINT) {
      Sql wide = cast(call.loose(0), new SqlType.Decimal(SqlType.Decimal.MAX_PRECISION, 0));
      return tryCast(new Aggregation(call).of("sum", wide), BIGINT);
    }
    boolean mayOverflow =
        call.typeOf(0) == BIGINT
            || (type instanceof SqlType.Decimal wide
                && wide.precision() == SqlType.Decimal.MAX_PRECISION);
    if (mayOverflow && mode != Mode.ANSI) {
      call.note(Difference.OVERFLOW);
    }
    Sql value =
        type == DOUBLE
            ? Coercions.fit(call.loose(0), DOUBLE)
            : type == BIGINT ? call.loose(0) : call.argument(0);
    return new Aggregation(call)
        .of("sum", value)
        .typed(
            type instanceof SqlType.Decimal decimal
                ? new SqlType.Decimal(SqlType.Decimal.MAX_PRECISION, decimal.scale())
                : type);
  }

  /** Trino gives the mean of decimals their own scale, and Spark four more digits. */
  private static Sql average(SparkCall call) {
    Sql value = call.loose(0);
    if (call.type() instanceof SqlType.Decimal mean) {
      call.require(
          mean.integerDigits() >= TrinoTypes.asDecimal(call.typeOf(0)).integerDigits(),
          "it needs more than 38 digits");
    }
    return new Aggregation(call)
        .of(
            "avg",
            value.type().isIntegral() && call.type() == DOUBLE
                ? value
                : Coercions.fit(value, call.type()));
  }

  private static Sql extreme(SparkCall call, String function) {
    int key = call.arity() - 1;
    ComparisonRules.requireOrdered(call, call.typeOf(key));
    if (function.startsWith("max") && ComparisonRules.mayBeNaN(call, call.child(key))) {
      call.note(Difference.NAN_ORDER);
    }
    Sql value = call.loose(0);
    return new Aggregation(call)
        .of(function, key == 0 ? List.of(value) : List.of(value, call.loose(1)), List.of(), TRUE)
        .typed(value.type());
  }

  /** An aggregate of one argument, over the rows in which neither is null. */
  private static Sql ofPairs(SparkCall call, String function, int index) {
    call.require(
        !(call.type() instanceof SqlType.Decimal), "there is no rule for it over decimals");
    Sql value = onlyIf(isNotNull(call.loose(1 - index)), Coercions.fit(call.loose(index), DOUBLE));
    call.require(!new Aggregation(call).isDistinct(), "there is no rule for it with DISTINCT");
    return new Aggregation(call).of(function, value);
  }

  /** The values that are not null, or NULL if there are none. */
  private static Sql values(SparkCall call, Sql value, List<Layout> order) {
    Aggregation rows = new Aggregation(call);
    if (!rows.isWindow()) {
      return rows.of("array_agg", List.of(value), order, isNotNull(value));
    }
    return value.nullable()
        ? ArrayRules.withoutNulls(call, rows.of("array_agg", value)).orNull()
        : rows.of("array_agg", value);
  }

  private static Sql percentile(SparkCall call) {
    call.require(
        (call.arity() == 2 || call.loose(2).is(1L)) && !call.node().flag("reverse"),
        "there is no rule for its frequency or order");
    Optional<BigDecimal> share = number(call.loose(1));
    return percentile(
        call,
        literal(
            share
                .orElseThrow(() -> call.refusal("its percentage must be one literal"))
                .doubleValue()));
  }

  /** Trino has only approximate percentiles, so this sorts the values and interpolates. */
  private static Sql percentile(SparkCall call, Sql share) {
    Sql sorted = call("array_sort", values(call, Coercions.fit(call.loose(0), DOUBLE), List.of()));
    return call.body()
        .variables()
        .bind(
            List.of(sorted),
            bound -> {
              Sql list = bound.get(0);
              Sql position = times(shifted(call("cardinality", list), -1), share);
              Sql low = call("element_at", list, shifted(cast(call("floor", position), BIGINT), 1));
              Sql high = call("element_at", list, shifted(cast(call("ceil", position), BIGINT), 1));
              Sql part = modulo(position, literal(1));
              Sql between = plus(times(minus(literal(1), part), low), times(part, high));
              return onlyIf(
                  compare(call("cardinality", list), ">", 0),
                  ifElse(compare(low, "=", high), low, between));
            });
  }

  /**
   * The order that a subquery gave the rows. Without one, the result may depend on their arrival.
   */
  private static List<Layout> order(SparkCall call) {
    Aggregation rows = new Aggregation(call);
    List<Layout> order =
        rows.isWindow() || rows.isDistinct() ? List.of() : call.scope().inputOrder();
    if (order.isEmpty() && call.node().is("First", "AnyValue", "Last")) {
      call.note(Difference.ROW_CHOICE);
    } else if (order.isEmpty()) {
      noteOrder(call);
    }
    return order;
  }

  private static void noteOrder(SparkCall call) {
    Optional<SparkCall> reader = call.parent().flatMap(SparkCall::parent);
    if (reader.filter(each -> IGNORES_ORDER.contains(each.node().kind())).isEmpty()) {
      call.note(Difference.ROW_ORDER);
    }
  }

  private static Sql collect(SparkCall call, boolean isSet) {
    if (isSet) {
      noteOrder(call);
    }
    Sql values = values(call, call.argument(0), isSet ? List.of() : order(call));
    return coalesce((isSet ? call("array_distinct", values) : values).orNull(), array());
  }

  private static Sql join(SparkCall call) {
    call.require(
        call.type() == VARCHAR && !new Aggregation(call).isWindow(),
        "there is a rule only for text in a group");
    List<SparkNode> keys = call.node().nodes("orderExpressions");
    Sql values =
        values(
            call,
            call.argument(0),
            keys.isEmpty() ? order(call) : new Aggregation(call).order(keys));
    return call(
        "array_join", values, call.loose(1).isNullLiteral() ? literal("") : call.argument(1));
  }

  private static Sql end(SparkCall call, String overWindow, int index) {
    Aggregation rows = new Aggregation(call);
    Sql value = call.argument(0);
    boolean skipsNulls = call.node().flag("ignoreNulls");
    if (rows.isWindow()) {
      return rows.over(WindowRules.skipping(call(overWindow, value), skipsNulls), true);
    }
    return call(
        "element_at",
        rows.of("array_agg", List.of(value), order(call), skipsNulls ? isNotNull(value) : TRUE),
        literal(index));
  }
}
