package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.shifted;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.array;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.atLeast;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.failIf;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.roomy;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Conditions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.Intervals;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Lists. Spark's subscripts count from 0, and Trino's from 1. */
final class ArrayRules {
  private static final int MAX_GENERATED = 10_000;

  private ArrayRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("array", "CreateArray", call -> create(call, call.node().children()));
    rules.add("list[i] and get", "GetArrayItem", ArrayRules::item);
    rules.rewritten("list[i] and get", "Get");
    rules.add("element_at", "ElementAt", ArrayRules::elementAt);
    rules.rewritten("try_element_at", "TryElementAt");
    rules.add("size", "Size ArraySize", ArrayRules::size);
    rules.add("array_contains", "ArrayContains", call -> search(call, "contains"));
    rules.add("array_position", "ArrayPosition", call -> search(call, "array_position"));
    rules.add("array_remove", "ArrayRemove", call -> search(call, "array_remove"));
    rules.add("arrays_overlap", "ArraysOverlap", call -> search(call, "arrays_overlap"));
    rules.same("array_distinct", "ArrayDistinct");
    rules.add("array_except", "ArrayExcept", call -> except(call.argument(0), call.argument(1)));
    rules.add(
        "array_union",
        "ArrayUnion",
        call -> call("array_distinct", concat(call.argument(0), call.argument(1))));
    // Trino's own intersection may keep the order of either list.
    rules.add(
        "array_intersect",
        "ArrayIntersect",
        call -> except(call.argument(0), call("array_except", call.arguments())));
    rules.add("array_max", "ArrayMax", call -> extreme(call, "array_max"));
    rules.add("array_min", "ArrayMin", call -> extreme(call, "array_min"));
    rules.add("array_compact", "ArrayCompact", call -> present(call, 0));
    rules.add(
        "array_append", "ArrayAppend", call -> concat(call.argument(0), array(call.argument(1))));
    rules.add(
        "array_prepend", "ArrayPrepend", call -> concat(array(call.argument(1)), call.argument(0)));
    rules.add("array_insert", "ArrayInsert", ArrayRules::insert);
    rules.same("array_join", "ArrayJoin");
    rules.same("slice", "Slice");
    rules.add("sort_array", "SortArray", ArrayRules::sort);
    rules.add(
        "shuffle", "Shuffle", call -> call("shuffle", call.argument(0)).with(Sql.Trait.VOLATILE));
    rules.add("flatten", "Flatten", ArrayRules::flatten);
    rules.add("arrays_zip", "ArraysZip", ArrayRules::zip);
    rules.add("sequence", "Sequence", ArrayRules::sequence);
    rules.add("array_repeat", "ArrayRepeat", ArrayRules::repeat);
  }

  /** A list of some operands, which have one type in Spark. */
  static Sql create(SparkCall call, List<SparkNode> elements) {
    List<Sql> values = elements.isEmpty() ? List.of() : call.unified(elements);
    return array(values).typed(new SqlType.ArrayOf(Coercions.commonType(values).orElseThrow()));
  }

  static Sql withoutNulls(SparkCall call, Sql list) {
    return call("filter", list, call.lambda("x", UNKNOWN, Conditions::isNotNull))
        .typed(list.type());
  }

  /** An operand's elements that are not null. */
  private static Sql present(SparkCall call, int index) {
    return call.child(index).type().containsNull()
        ? withoutNulls(call, call.argument(index))
        : call.argument(index);
  }

  /** Trino keeps the duplicates of the first list if the second is empty. */
  private static Sql except(Sql list, Sql removed) {
    return call("array_except", call("array_distinct", list), removed);
  }

  private static Sql cardinality(Sql collection) {
    return call("cardinality", collection).typed(BIGINT);
  }

  private static Sql item(SparkCall call) {
    Sql list = call.argument(0);
    Sql index = call.loose(1);
    if (call.node().flag("failOnError")) {
      return subscript(list, shifted(list.nullable() ? roomy(index, call.bounds(1)) : index, 1));
    }
    Sql element = call("element_at", list, shifted(roomy(index, call.bounds(1)), 1));
    return onlyIf(call.bounds(1).min() >= 0 ? TRUE : compare(index, ">=", 0), element);
  }

  /** It also looks up a key of a map. Past the end of a list, Spark fails in ANSI mode. */
  private static Sql elementAt(SparkCall call) {
    if (call.typeOf(0) instanceof SqlType.MapOf) {
      return MapRules.lookUp(call);
    }
    Sql list = call.argument(0);
    Sql index = call.loose(1);
    boolean isWithin = call.child(0).is("StringSplit") && (index.is(1L) || index.is(-1L));
    if (!call.node().flag("failOnError") || isWithin) {
      return call("element_at", list, index);
    }
    if (call.bounds(1).min() >= 0) {
      return subscript(list, index);
    }
    Sql distance =
        index
            .constant(Long.class)
            .map(known -> literal(-known))
            .orElseGet(() -> call("abs", roomy(index, call.bounds(1))));
    return failIf(
        compare(distance, ">", cardinality(list)),
        "The index is out of bounds",
        call("element_at", list, index));
  }

  private static Sql size(SparkCall call) {
    Sql size = cardinality(call.argument(0));
    return (call.node().flag("legacySizeOfNull") ? coalesce(size, literal(-1)) : size)
        .typed(BIGINT);
  }

  private static Sql search(SparkCall call, String function) {
    SqlType element = call.typeOf(0).parts().get(0);
    call.require(
        element.parts().isEmpty(), "the engines compare elements that hold nulls differently");
    if (call.typeOf(1).parts().isEmpty()
        ? ComparisonRules.mayBeNaN(call, call.child(1))
        : element.isFloating()) {
      call.note(Difference.NAN_ORDER);
    }
    return call(function, call.argument(0), call.argument(1));
  }

  /** Spark passes over nulls, where Trino gives null. NaN is the last choice in Trino. */
  private static Sql extreme(SparkCall call, String function) {
    ComparisonRules.requireOrdered(call, call.type());
    Sql list = present(call, 0);
    return call.type().isFloating() && function.equals("array_max")
        ? call("element_at", call("array_sort", list), literal(-1))
        : call(function, list);
  }

  /** Spark fills a gap beyond either end with nulls. */
  private static Sql insert(SparkCall call) {
    int position = call.integer(1, "position");
    call.require(
        position != 0 && Math.abs(position) < MAX_GENERATED, "its position is 0, or too far");
    Sql list = position > 0 ? call.argument(0) : call("reverse", call.argument(0));
    int before = Math.abs(position) - 1;
    Sql gap =
        call(
            "repeat",
            NULL,
            cast(call("greatest", minus(literal(before), cardinality(list)), literal(0)), INTEGER));
    Sql result =
        before == 0
            ? concat(array(call.argument(2)), list)
            : call(
                "concat",
                call("slice", list, literal(1), literal(before)),
                cast(gap, call.type()),
                array(call.argument(2)),
                call("slice", list, literal(before + 1L), cardinality(list)));
    return position > 0 ? result : call("reverse", result);
  }

  /** Trino puts nulls last, and Spark first when it ascends. */
  private static Sql sort(SparkCall call) {
    ComparisonRules.requireOrdered(call, call.type().parts().get(0));
    Sql sorted = call("array_sort", present(call, 0));
    if (call.child(0).type().containsNull()) {
      sorted =
          concat(
              call("filter", call.argument(0), call.lambda("x", UNKNOWN, Conditions::isNull)),
              sorted);
    }
    call.require(
        call.loose(1).constant(Boolean.class).isPresent(), "its direction must be a literal");
    return call.loose(1).is(true) ? sorted : call("reverse", sorted);
  }

  /** Spark gives null if one of the lists is null, and Trino passes over it. */
  private static Sql flatten(SparkCall call) {
    Sql lists = call.argument(0);
    return onlyIf(
        call.child(0).type().containsNull()
            ? call("none_match", lists, call.lambda("x", UNKNOWN, Conditions::isNull))
            : TRUE,
        call("flatten", lists));
  }

  private static Sql zip(SparkCall call) {
    List<Sql> lists = call.node().nodes("children").stream().map(call::argument).toList();
    call.require(lists.size() >= 2 && lists.size() <= 5, "Trino zips between 2 and 5 lists");
    return cast(call("zip", lists), call.type());
  }

  private static Sql sequence(SparkCall call) {
    SqlType element = call.type().parts().get(0);
    call.require(
        element.isIntegral() || element == DATE,
        "there is a rule only for whole numbers and dates");
    List<Sql> arguments = new ArrayList<>(List.of(call.loose(0), call.loose(1)));
    if (call.arity() == 3) {
      arguments.add(element == DATE ? dateStep(call) : call.loose(2));
    }
    if (element == DATE
        || call.bounds(1).plus(call.bounds(0).negate()).magnitude() >= MAX_GENERATED) {
      call.note(Difference.SEQUENCE_LIMIT);
    }
    Sql list = call("sequence", arguments);
    if (call.arity() == 3 && element.isIntegral() && !call.bounds(2).excludesZero()) {
      // Spark takes a step of zero between two equal ends.
      list =
          ifElse(
              and(compare(call.loose(0), "=", call.loose(1)), isNotNull(call.loose(2))),
              array(call.loose(0)),
              list);
    }
    return list.typed(new SqlType.ArrayOf(element == DATE ? DATE : BIGINT));
  }

  private static Sql dateStep(SparkCall call) {
    List<Intervals.Amount> amounts = Intervals.of(call, call.child(2)).amounts();
    Intervals.Amount step = amounts.get(0);
    call.require(
        amounts.size() == 1
            && step.count().isConstant()
            && !step.count().is(0L)
            && Set.of("day", "month", "year").contains(step.unit()),
        "its step must be a literal of days or months");
    return keyword("INTERVAL '" + step.count() + "' " + Ascii.toUpperCase(step.unit()));
  }

  private static Sql repeat(SparkCall call) {
    if (call.bounds(1).max() > MAX_GENERATED) {
      call.note(Difference.SEQUENCE_LIMIT);
    }
    Sql count = call.argument(1);
    return onlyIf(
        isNotNull(count), call("repeat", call.argument(0), atLeast(count, call.bounds(1), 0)));
  }
}
