package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.divide;
import static dev.icebergudf.cli.translate.sql.Expressions.field;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.struct;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.Decimal;
import dev.icebergudf.cli.translate.sql.SqlType.MapOf;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.tospark.invocation.Grouping;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.invocation.Operands;
import dev.icebergudf.cli.translate.tospark.invocation.Rule;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Aggregates and window functions. */
final class AggregateRules {
  private AggregateRules() {}

  static void addTo(Rules rules) {
    add(rules, "count, count_if", use -> count(same(use)));
    add(rules, "sum", AggregateRules::sum);
    add(rules, "avg", AggregateRules::average);
    add(rules, "min, max, min_by, max_by", AggregateRules::extreme);
    add(rules, "bool_and, bool_or, every", use -> Value.of(same(use), BOOLEAN));
    add(
        rules,
        "stddev, stddev_pop, stddev_samp, variance, var_pop, var_samp, covar_pop, covar_samp",
        use -> Value.of(same(use), DOUBLE));
    add(rules, "any_value, arbitrary", AggregateRules::anyValue);
    add(rules, "array_agg", AggregateRules::arrayOf);
    add(rules, "listagg", AggregateRules::listOf);
    add(rules, "map_agg", AggregateRules::mapOf);
    add(
        rules,
        "row_number, rank, dense_rank, ntile",
        use ->
            Value.ofInt(ordered(use, 0).withNullable(false), Bounds.between(1, Integer.MAX_VALUE)));
    add(
        rules,
        "percent_rank, cume_dist",
        use -> Value.of(ordered(use, 0), DOUBLE).within(Bounds.between(0, 1)));
    add(rules, "lag, lead", AggregateRules::neighbour);
    add(rules, "first_value, last_value", use -> use.argument(0).as(same(use)));
    add(rules, "nth_value", use -> use.argument(0).as(ordered(use, 1)));
  }

  private static void add(Rules rules, String names, Function<Invocation, Value> writer) {
    rules.add(names, new Rule(Rule.Kind.OVER_ROWS, Operands::values, writer));
  }

  private static Sql same(Invocation use) {
    Sql[] arguments = use.arguments().stream().map(Value::sql).toArray(Sql[]::new);
    boolean countsRows = use.name().equals("count") && use.size() == 0;
    return use.grouping().apply(use.name(), countsRows ? new Sql[] {keyword("*")} : arguments);
  }

  private static Value count(Sql sql) {
    return Value.of(sql.withNullable(false), BIGINT).within(Bounds.between(0, 1e15).whole());
  }

  private static Value sum(Invocation use) {
    SqlType type = use.type(0);
    if (type instanceof Decimal decimal) {
      Decimal inSpark = TrinoTypes.asDecimal(use.argument(0).sparkType());
      return Value.of(
          same(use),
          new Decimal(Decimal.MAX_PRECISION, decimal.scale()),
          new Decimal(Math.min(inSpark.precision() + 10, Decimal.MAX_PRECISION), decimal.scale()));
    }
    return type.isIntegral() ? Value.of(same(use), BIGINT) : floating(use);
  }

  private static Value floating(Invocation use) {
    if (!use.type(0).isNumeric()) {
      throw use.refusal("only numbers are added alike");
    }
    return use.type(0) == REAL
        ? Value.of(cast(same(use), REAL), REAL)
        : Value.of(same(use), DOUBLE);
  }

  /** The average of decimals has their own scale in Trino, and four more digits in Spark. */
  private static Value average(Invocation use) {
    if (!(use.type(0) instanceof Decimal type)) {
      Value result = floating(use);
      Bounds bounds = use.argument(0).bounds();
      return bounds.isWithin(1e30)
          ? result.within(Bounds.between(bounds.min(), bounds.max()))
          : result;
    }
    // The quotient keeps enough digits to be rounded once, unless the decimals are wide.
    use.noteIf(type.precision() > 22, Difference.DECIMAL_DIGITS);
    Grouping grouping = use.grouping();
    Sql mean = divide(grouping.apply("sum", use.sql(0)), grouping.apply("count", use.sql(0)));
    return Value.of(cast(mean, type), type);
  }

  private static Value extreme(Invocation use) {
    int key = use.name().endsWith("_by") ? 1 : 0;
    if (use.size() > key + 1) {
      throw use.refusal("Spark 3.5 does not keep several extremes");
    }
    use.noteIf(use.name().startsWith("max") && use.argument(key).canBeNan(), Difference.NAN_ORDER);
    use.noteIf(Types.isNested(use.type(key)), Difference.NESTED_NULL);
    return use.argument(0).as(same(use));
  }

  private static Value anyValue(Invocation use) {
    use.note(Difference.ROW_CHOICE);
    return use.argument(0).as(use.grouping().apply("any_value", use.sql(0), TRUE));
  }

  /** Spark's {@code collect_list} drops nulls and has no order, so it collects structs to sort. */
  private static Sql collect(Invocation use, Sql value) {
    List<Grouping.SortKey> order = use.grouping().order();
    use.noteIf(order.isEmpty() && !use.name().equals("map_agg"), Difference.ROW_ORDER);
    boolean isDescending = !order.isEmpty() && order.get(0).isDescending();
    List<Sql> fields = new ArrayList<>();
    for (Grouping.SortKey key : order) {
      Sql sorted = key.value().sql();
      use.noteIf(key.value().canBeNan(), Difference.NAN_ORDER);
      if (key.isDescending() != isDescending) {
        if (!key.value().type().isNumeric()) {
          throw use.refusal("it sorts both ways, by a key that is not a number");
        }
        sorted =
            prefix(
                "-",
                key.value().type().isIntegral()
                    ? cast(sorted, Types.decimalInSpark(BIGINT))
                    : sorted);
      }
      // A struct whose field is null sorts first.
      if (key.nullsFirst() == isDescending && sorted.nullable()) {
        fields.add(isNull(key.value().sql()));
      }
      fields.add(sorted);
    }
    List<String> names =
        new ArrayList<>(IntStream.rangeClosed(1, fields.size()).mapToObj(i -> "key" + i).toList());
    names.add("value");
    fields.add(value);
    Sql rows = use.grouping().apply("collect_list", struct(names, fields));
    if (!order.isEmpty()) {
      rows = isDescending ? call("sort_array", rows, FALSE) : call("sort_array", rows);
    }
    return field(rows, "value");
  }

  /** Trino gives null for no rows, and Spark an empty collection. */
  private static Sql ifAny(Invocation use, Sql counted, Sql result) {
    Sql count = use.grouping().withoutDistinct().apply("count", counted);
    return ifElse(compare(count, ">", 0), result, NULL);
  }

  private static Value arrayOf(Invocation use) {
    return use.argument(0).array(ifAny(use, keyword("*"), collect(use, use.sql(0))));
  }

  private static Value listOf(Invocation use) {
    return Value.of(
        ifAny(use, use.sql(0), call("array_join", collect(use, use.sql(0)), use.sql(1))), VARCHAR);
  }

  /** Trino passes over a null key, and keeps the first value of each other. */
  private static Value mapOf(Invocation use) {
    use.noteIf(use.grouping().order().isEmpty(), Difference.ROW_CHOICE);
    Sql entries = collect(use, struct(List.of("k", "v"), List.of(use.sql(0), use.sql(1))));
    Sql entry = use.variable("x");
    Sql map = use.variable("m");
    Sql key = field(entry, "k");
    SqlType type = new MapOf(use.argument(0).sparkType(), use.argument(1).sparkType());
    Sql step =
        ifElse(
            or(isNull(key), call("map_contains_key", map, key)),
            map,
            call("map_concat", map, call("map", key, field(entry, "v"))));
    Sql result =
        call("aggregate", entries, cast(call("map"), type), lambda(List.of(map, entry), step));
    return MapRules.mapOf(ifAny(use, use.sql(0), result), use.argument(0), use.argument(1));
  }

  /** Spark wants a positive constant for any argument from a position on. */
  private static Sql ordered(Invocation use, int position) {
    if (use.size() > position && use.constantNumber(position, "count") < 1) {
      throw use.refusal("its count is not positive");
    }
    return same(use);
  }

  private static Value neighbour(Invocation use) {
    if (use.size() > 1 && use.constantNumber(1, "offset") < 0) {
      throw use.refusal("its offset is negative");
    }
    if (use.size() < 3) {
      return use.argument(0).as(same(use));
    }
    Coercions.Mix both = Coercions.align(List.of(use.argument(0), use.argument(2)));
    return both.shared()
        .as(use.grouping().apply(use.name(), both.item(0), use.sql(1), both.item(1)));
  }
}
