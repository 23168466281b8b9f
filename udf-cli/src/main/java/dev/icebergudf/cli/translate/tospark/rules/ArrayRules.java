package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.shifted;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.YEAR_MONTH_INTERVAL;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.MapOf;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Arrays, and the subscripts of maps and rows. */
final class ArrayRules {
  private static final int MAX_SEQUENCE = 10_000;
  private static final int MAX_REPEATS = 100_000;

  private ArrayRules() {}

  static void addTo(Rules rules) {
    rules.addReadingNull("ARRAY", ArrayRules::construct);
    rules.add("[]", ArrayRules::subscriptOf);
    rules.add("element_at", ArrayRules::elementAt);
    rules.add("array_first", use -> at(use, literal(1)));
    rules.add("array_last", use -> at(use, literal(-1)));
    rules.add("cardinality", use -> Value.ofInt(use.same(), Bounds.LENGTH));
    rules.add("contains", use -> Value.of(search(use, "array_contains").orNull(), BOOLEAN));
    rules.add(
        "array_position", use -> Value.of(search(use, use.name()), BIGINT).within(Bounds.LENGTH));
    rules.add("array_remove", ArrayRules::remove);
    rules.add("array_distinct", use -> use.nested(0).as(use.same()));
    rules.add("array_union, array_except, array_intersect", ArrayRules::combine);
    rules.add("arrays_overlap", ArrayRules::overlap);
    rules.add("array_max, array_min", ArrayRules::extreme);
    rules.add("array_join", ArrayRules::join);
    rules.add("flatten", ArrayRules::flatten);
    rules.add("slice", ArrayRules::slice);
    rules.add("trim_array", ArrayRules::trim);
    rules.add("sequence", ArrayRules::sequence);
    rules.addReadingNull("repeat", ArrayRules::repeat);
    rules.add("shuffle", use -> use.nested(0).as(use.same().with(Sql.Trait.VOLATILE)));
    rules.add("zip", ArrayRules::zip);
    rules.add("ngrams", ArrayRules::ngrams);
    rules.add("array_histogram", ArrayRules::histogram);
  }

  private static Value construct(Invocation use) {
    Coercions.Mix elements = Coercions.mix(use.arguments());
    return elements.shared().array(call("array", elements.items()).withNullable(false));
  }

  /** Joins arrays, or an array and an element. */
  static Value concatenate(Invocation use) {
    int depth = use.arguments().stream().mapToInt(each -> depth(each.type())).max().orElseThrow();
    List<Value> arrays =
        use.arguments().stream()
            .map(
                each ->
                    depth(each.type()) == depth || each.type().contains(UNKNOWN::equals)
                        ? each
                        : each.array(ifElse(isNull(each.sql()), NULL, call("array", each.sql()))))
            .toList();
    Coercions.Mix all = Coercions.mix(arrays);
    return all.shared()
        .as(
            use.name().equals("||")
                ? concat(all.item(0), all.item(1))
                : call("concat", all.items()));
  }

  private static int depth(SqlType type) {
    return type instanceof ArrayOf array ? 1 + depth(array.element()) : 0;
  }

  /** Spark counts from 0, and fails outside of the array as Trino does. */
  private static Value subscriptOf(Invocation use) {
    Value array = use.nested(0);
    if (!(array.type() instanceof ArrayOf)) {
      return MapRules.subscriptOf(use);
    }
    Value index = use.argument(1);
    Optional<Long> known = index.sql().constant(Long.class).filter(n -> n == n.intValue());
    Sql position =
        index.bounds().fits(INTEGER) && index.bounds().min() > Integer.MIN_VALUE
            ? index.sql()
            : Coercions.toNearestInt(index);
    if (use.isTried()) {
      return array.part(
          0,
          call(
              "get",
              array.sql(),
              known.map(n -> literal(n - 1)).orElse(minus(position, literal(1)))));
    }
    Sql place = index.bounds().fits(INTEGER) ? index.sql() : Coercions.toInt(index);
    Sql element =
        subscript(array.sql(), known.map(n -> literal(n - 1)).orElseGet(() -> before(place)));
    // Spark ignores a null index if it can tell that the array holds no null.
    boolean needsGuard = index.sql().nullable() && !(array.sql().form() instanceof Sql.Name);
    return array.part(0, needsGuard ? use.nullIfAnyIs(element) : element);
  }

  /** One less than an index. Where the terms' order would show, the index is out of bounds too. */
  private static Sql before(Sql index) {
    if (index.form() instanceof Sql.Operation sum
        && sum.operator().matches("[+-]")
        && sum.operands().size() == 2) {
      Optional<Long> term =
          sum.operands().get(1).constant(Long.class).filter(n -> n == n.shortValue());
      if (term.isPresent()) {
        return shifted(
            sum.operands().get(0), (sum.operator().equals("+") ? term.get() : -term.get()) - 1);
      }
    }
    return minus(index, literal(1));
  }

  private static Value elementAt(Invocation use) {
    if (use.nested(0).type() instanceof MapOf) {
      return MapRules.elementAt(use);
    }
    Value index = use.argument(1);
    Sql position = Coercions.toNearestInt(index);
    return at(
        use,
        index.bounds().holds(0) && use.isTried() ? call("nullif", position, literal(0)) : position);
  }

  private static Value at(Invocation use, Sql position) {
    return use.nested(0).part(0, call("try_element_at", use.sql(0), position));
  }

  /** The array and the element that is sought, with one type of element. */
  private static List<Value> withElement(Invocation use) {
    Value element = use.nested(0).part(0, NULL);
    Value sought = use.argument(1);
    ComparisonRules.noteEquality(use.site(), element, List.of(sought));
    SqlType type = Types.common(element.type(), sought.type());
    return element.sparkType().equals(sought.sparkType())
            && Types.standsFor(sought.sparkType(), type)
        ? List.of(use.argument(0).as(use.sql(0), new ArrayOf(type), use.sql(0).type()), sought)
        : List.of(
            Coercions.exactly(use.argument(0), new ArrayOf(type)), Coercions.exactly(sought, type));
  }

  private static Sql search(Invocation use, String function) {
    List<Value> both = withElement(use);
    return call(function, both.get(0).sql(), both.get(1).sql());
  }

  private static Value remove(Invocation use) {
    return withElement(use).get(0).as(search(use, use.name()));
  }

  private static Value combine(Invocation use) {
    Coercions.Mix both = Coercions.align(use.arguments());
    Sql result = call(use.name(), both.items());
    if (use.name().equals("array_intersect")) {
      // Trino keeps the order of the longer array.
      Sql isShorter =
          compare(call("cardinality", both.item(0)), "<", call("cardinality", both.item(1)));
      result = ifElse(isShorter, call(use.name(), both.item(1), both.item(0)), result);
    }
    return both.shared().as(result);
  }

  private static Value overlap(Invocation use) {
    ComparisonRules.noteEquality(
        use.site(), use.nested(0).part(0, NULL), List.of(use.nested(1).part(0, NULL)));
    return Value.of(call(use.name(), Coercions.align(use.arguments()).items()).orNull(), BOOLEAN);
  }

  /** Spark passes over a null element, and Trino gives null. */
  private static Value extreme(Invocation use) {
    Value array = use.nested(0);
    use.noteIf(array.canBeNan() && use.name().equals("array_max"), Difference.NAN_ORDER);
    Sql each = use.variable("x");
    return array.part(
        0, ifElse(call("exists", array.sql(), lambda(each, isNull(each))), NULL, use.same()));
  }

  private static Value join(Invocation use) {
    Value texts = use.nested(0);
    SqlType element = texts.type().parts().get(0);
    List<Value> arguments = new ArrayList<>(use.arguments());
    arguments.set(
        0, element == VARCHAR ? texts : CastRules.convert(use, texts, new ArrayOf(VARCHAR)));
    return Value.of(call(use.name(), arguments.stream().map(Value::sql).toList()), VARCHAR);
  }

  /** Trino passes over a null array within, and Spark gives null. */
  private static Value flatten(Invocation use) {
    Sql each = use.variable("x");
    Sql present = call("filter", use.sql(0), lambda(each, isNotNull(each)));
    return use.nested(0).part(0, call("flatten", present));
  }

  private static Value slice(Invocation use) {
    Value start = use.argument(1);
    Value length = use.argument(2);
    Sql size = call("cardinality", use.sql(0));
    // Spark adds the start and the length as ints.
    Sql count =
        length.bounds().max() <= Bounds.LENGTH.max()
            ? length.sql()
            : ifElse(compare(length.sql(), ">", size), size, length.sql());
    Sql first = start.bounds().fits(INTEGER) ? start.sql() : Coercions.toNearestInt(start);
    Sql result = call("slice", use.sql(0), first, count);
    Sql isInvalid = or(start.is("=", 0), length.is("<", 0));
    use.noteIf(
        !start.bounds().isWithin(1e18) || !length.bounds().isWithin(1e18), Difference.OVERFLOW);
    return use.nested(0)
        .as(!isInvalid.is(false) && use.isTried() ? ifElse(isInvalid, NULL, result) : result);
  }

  private static Value trim(Invocation use) {
    Value count = use.argument(1);
    Sql size = call("cardinality", use.sql(0));
    Sql result = call("slice", use.sql(0), literal(1), minus(size, count.sql()));
    Sql isInvalid = or(count.is("<", 0), compare(count.sql(), ">", size));
    return use.nested(0).as(use.failIf(isInvalid, "size must be within the array", result));
  }

  private static Value sequence(Invocation use) {
    Value start = use.argument(0);
    Value stop = use.argument(1);
    if (!start.type().isIntegral()) {
      return datesFrom(use);
    }
    if (use.size() == 3
        && (use.argument(2).bounds().min() <= 0 && use.argument(2).bounds().max() >= 0)) {
      use.cannotBeTried();
    }
    Value distance =
        ArithmeticRules.apply(
            use.with(Coercions.to(stop, BIGINT), Coercions.to(start, BIGINT)), "-");
    Sql isInvalid;
    if (use.size() == 2) {
      isInvalid = or(distance.is(">=", MAX_SEQUENCE), distance.is("<=", -MAX_SEQUENCE));
    } else {
      Value step = use.argument(2);
      Value steps = ArithmeticRules.apply(use.with(distance, step), "/");
      Sql isBackwards = step.bounds().min() > 0 ? distance.is("<", 0) : distance.is(">", 0);
      isInvalid =
          or(steps.is(">=", MAX_SEQUENCE), use.onError() == OnError.RAISE ? FALSE : isBackwards);
    }
    SqlType element = use.arguments().stream().map(Value::sparkType).reduce(UNKNOWN, Types::common);
    Sql result = use.failIf(isInvalid, "Invalid bounds of a sequence", use.same());
    Bounds ends = start.bounds().union(stop.bounds());
    return Value.of(result, new ArrayOf(BIGINT), new ArrayOf(element))
        .within(Bounds.between(ends.min(), ends.max()).whole());
  }

  private static Value datesFrom(Invocation use) {
    Optional<Duration> step =
        use.size() == 2 ? Optional.of(Duration.ofDays(1)) : use.sql(2).constant(Duration.class);
    if (Coercions.commonType(use.arguments().subList(0, 2)) != DATE
        || step.isEmpty()
        || step.get().isZero()) {
      throw use.refusal("only integers, and dates by a constant step, are counted alike");
    }
    if (use.size() == 3) {
      use.cannotBeTried();
    }
    boolean isInMonths = use.size() == 3 && use.type(2) == YEAR_MONTH_INTERVAL;
    if (!isInMonths && step.get().toMillis() % Duration.ofDays(1).toMillis() != 0) {
      throw use.refusal("its step is not a number of days");
    }
    long size = Math.abs(isInMonths ? step.get().toMillis() : step.get().toDays());
    Sql distance = call(isInMonths ? "months_between" : "datediff", use.sql(1), use.sql(0));
    Sql isLong = compare(call("abs", distance), ">=", size * MAX_SEQUENCE);
    return Value.of(
        use.failIf(isLong, "Invalid bounds of a sequence", use.same()), new ArrayOf(DATE));
  }

  private static Value repeat(Invocation use) {
    Value count = use.argument(1);
    Sql isInvalid = or(count.is("<", 0), count.is(">", MAX_REPEATS));
    Sql result = use.callOf("array_repeat").withNullable(count.sql().nullable());
    return use.argument(0)
        .array(use.with(count).failIf(isInvalid, "count is out of range", result));
  }

  /** An array that is shorter than a run is its own only one. */
  private static Value ngrams(Invocation use) {
    Value size = use.argument(1);
    Sql start = use.variable("i");
    Sql excess = minus(call("cardinality", use.sql(0)), size.sql());
    Sql starts =
        call("sequence", literal(1), plus(call("greatest", excess, literal(0)), literal(1)));
    Sql runs =
        call("transform", starts, lambda(start, call("slice", use.sql(0), start, size.sql())));
    return use.nested(0)
        .array(use.failIf(size.is("<", 1), "N must be positive", use.nullIfAnyIs(runs)));
  }

  private static Value histogram(Invocation use) {
    Value element = use.nested(0).part(0, NULL);
    ComparisonRules.noteEquality(use.site(), element, List.of(element));
    Sql key = use.variable("k");
    Sql each = use.variable("x");
    Sql keys = call("array_distinct", call("filter", use.sql(0), lambda(each, isNotNull(each))));
    Sql count =
        call("cardinality", call("filter", use.sql(0), lambda(each, comparison(each, "=", key))));
    Sql entries = call("transform", keys, lambda(key, call("struct", key, count)));
    return MapRules.mapOf(
        call("map_from_entries", entries), element, Value.ofInt(count, Bounds.LENGTH));
  }

  private static Value zip(Invocation use) {
    List<Value> elements =
        IntStream.range(0, use.size()).mapToObj(i -> use.nested(i).part(0, NULL)).toList();
    SqlType type =
        new ArrayOf(
            new RowOf(
                Collections.nCopies(use.size(), ""), elements.stream().map(Value::type).toList()));
    // The cast names the fields by their positions, and not after the arguments.
    return Value.of(cast(use.callOf("arrays_zip"), Types.inSpark(type)), type);
  }
}
