package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.MapOf;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.invocation.Operands;
import dev.icebergudf.cli.translate.tospark.invocation.Rule;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions that take a lambda. */
final class LambdaRules {
  /** Trino tries this often to find a type for the state of {@code reduce}. */
  private static final int MAX_WIDENINGS = 4;

  private LambdaRules() {}

  static void addTo(Rules rules) {
    add(rules, "transform", 1, use -> use.argument(1).array(use.same()));
    add(rules, "filter, map_filter", 1, use -> use.argument(0).as(use.same()));
    add(rules, "any_match", 1, use -> Value.of(use.callOf("exists").orNull(), BOOLEAN));
    add(rules, "all_match", 1, use -> Value.of(use.callOf("forall").orNull(), BOOLEAN));
    add(rules, "none_match", 1, use -> Value.of(not(use.callOf("exists")).orNull(), BOOLEAN));
    add(rules, "zip_with", 2, use -> use.argument(2).array(use.same()));
    add(
        rules,
        "transform_keys",
        1,
        use -> {
          use.cannotBeTried();
          return MapRules.mapOf(use.same(), use.argument(1), use.argument(0).part(1, NULL));
        });
    add(
        rules,
        "transform_values",
        1,
        use -> MapRules.mapOf(use.same(), use.argument(0).part(0, NULL), use.argument(1)));
    rules.add(
        "map_zip_with",
        new Rule(
            Rule.Kind.STRICT,
            LambdaRules::readMaps,
            use -> MapRules.mapOf(use.same(), use.argument(0).part(0, NULL), use.argument(2))));
    rules.add(
        "array_sort", new Rule(Rule.Kind.STRICT, LambdaRules::readComparator, LambdaRules::sort));
    rules.add(
        "reduce",
        new Rule(
            Rule.Kind.READS_NULL,
            LambdaRules::readReduction,
            use -> use.argument(3).as(use.same().orNull())));
  }

  /** Adds a function of some collections, whose parts are the variables of a lambda after them. */
  private static void add(
      Rules rules, String names, int collections, Function<Invocation, Value> writer) {
    Function<Operands, List<Value>> reader =
        operands -> {
          List<Value> values = new ArrayList<>();
          List<Value> variables = new ArrayList<>();
          for (int i = 0; i < collections; i++) {
            values.add(operands.value(i));
            variables.addAll(parts(values.get(i)));
          }
          values.add(operands.lambda(collections, variables, UnaryOperator.identity()));
          return values;
        };
    rules.add(names, new Rule(Rule.Kind.STRICT, reader, writer));
  }

  /** A bare NULL has none, which the lambda then refuses. */
  private static List<Value> parts(Value collection) {
    return IntStream.range(0, collection.type().parts().size())
        .mapToObj(i -> collection.part(i, NULL))
        .toList();
  }

  private static List<Value> readMaps(Operands operands) {
    List<Value> maps = List.of(operands.value(0), operands.value(1));
    List<Value> keys = maps.stream().flatMap(map -> parts(map).stream().limit(1)).toList();
    SqlType key = Coercions.commonType(keys);
    List<Value> values = new ArrayList<>();
    List<Value> variables = new ArrayList<>(List.of(Value.of(NULL, key).withTimesOf(keys)));
    for (Value map : maps) {
      values.add(
          map.type() instanceof MapOf type
              ? Coercions.exactly(map, new MapOf(key, type.value()))
              : map);
      parts(values.get(values.size() - 1)).stream().skip(1).forEach(variables::add);
    }
    values.add(operands.lambda(2, variables, UnaryOperator.identity()));
    return values;
  }

  private static List<Value> readComparator(Operands operands) {
    Value array = operands.value(0);
    if (operands.size() == 1) {
      return List.of(array);
    }
    List<Value> pair = Stream.concat(parts(array).stream(), parts(array).stream()).toList();
    return List.of(array, operands.lambda(1, pair, order -> Coercions.exactly(order, INTEGER)));
  }

  private static Value sort(Invocation use) {
    if (use.size() == 2) {
      // Trino fails for any result but -1, 0 and 1, and Spark reads the sign.
      if (!use.argument(1).bounds().isWithin(1)) {
        throw use.refusal("its lambda may give more than -1, 0 and 1");
      }
      use.cannotBeTried();
    }
    use.noteIf(
        use.size() == 1 && Types.isNested(use.nested(0).part(0, NULL).type()),
        Difference.NESTED_NULL);
    return use.argument(0).as(use.same());
  }

  /** Trino widens the state until it holds what the lambda gives, and Spark wants just one type. */
  private static List<Value> readReduction(Operands operands) {
    Value array = operands.value(0);
    Value initial = operands.value(1);
    SqlType type = initial.type();
    for (int round = 1; ; round++) {
      SqlType tried = type;
      Value state = Value.of(NULL, tried).withTimesOf(List.of(initial, array)).distant();
      List<Value> variables = Stream.concat(Stream.of(state), parts(array).stream()).toList();
      Value step =
          operands.lambda(
              2, variables, body -> Coercions.exactly(body, Types.common(tried, body.type())));
      type = step.type();
      if (type.equals(tried) || round == MAX_WIDENINGS) {
        return List.of(array, Coercions.exactly(initial, tried), step, operands.lambda(3, state));
      }
    }
  }
}
