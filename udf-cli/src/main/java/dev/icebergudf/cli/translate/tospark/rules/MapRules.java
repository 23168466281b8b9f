package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.field;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.EMPTY_TEXT;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.raise;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.struct;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.MapOf;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Maps and rows. */
final class MapRules {
  private MapRules() {}

  static void addTo(Rules rules) {
    rules.add("map", MapRules::construct);
    rules.add("map_from_entries", MapRules::fromEntries);
    rules.add("map_keys", use -> use.nested(0).part(0, NULL).array(use.same()));
    rules.add("map_values", use -> use.nested(0).part(1, NULL).array(use.same()));
    rules.add("map_entries", MapRules::entries);
    rules.add("map_concat", MapRules::concatenate);
    rules.add("split_to_map", MapRules::split);
    rules.addReadingNull("ROW", use -> row(Collections.nCopies(use.size(), ""), use.arguments()));
  }

  static Value row(List<String> names, List<Value> fields) {
    RowOf type = new RowOf(names, fields.stream().map(Value::type).toList());
    List<String> namesInSpark = ((RowOf) Types.inSpark(type)).names();
    return Value.of(
        struct(namesInSpark, fields.stream().map(Value::sql).toList()),
        type,
        new RowOf(namesInSpark, fields.stream().map(Value::sparkType).toList()));
  }

  /** A map of such keys and values. */
  static Value mapOf(Sql sql, Value key, Value value) {
    return Value.of(
        sql, new MapOf(key.type(), value.type()), new MapOf(key.sparkType(), value.sparkType()));
  }

  private static Value construct(Invocation use) {
    if (use.size() == 0) {
      return Value.of(use.same(), new MapOf(UNKNOWN, UNKNOWN));
    }
    Optional<List<Sql>> keys = use.sql(0).operandsOf("array");
    Optional<List<Sql>> values = use.sql(1).operandsOf("array");
    Sql result = use.callOf("map_from_arrays");
    boolean isPaired =
        keys.isPresent() && values.isPresent() && keys.get().size() == values.get().size();
    if (isPaired && !keys.get().isEmpty()) {
      List<Sql> pairs =
          Streams.zip(keys.get().stream(), values.get().stream(), List::of)
              .flatMap(List::stream)
              .toList();
      result = call("map", pairs).withNullable(false);
    }
    if (!isPaired || !areDistinctConstants(keys.get())) {
      use.cannotBeTried();
    }
    return mapOf(result, use.nested(0).part(0, NULL), use.nested(1).part(0, NULL));
  }

  private static boolean areDistinctConstants(List<Sql> keys) {
    return keys.stream().allMatch(key -> key.isConstant() && !key.isNullLiteral())
        && keys.stream().map(Sql::form).distinct().count() == keys.size();
  }

  /** Spark gives null for a null entry, and Trino fails. */
  private static Value fromEntries(Invocation use) {
    use.cannotBeTried();
    Value entry = use.nested(0).part(0, NULL);
    if (!(entry.type() instanceof RowOf)) {
      throw use.refusal("its array needs a cast");
    }
    boolean areWritten =
        use.sql(0)
            .operandsOf("array")
            .filter(all -> all.stream().noneMatch(Sql::nullable))
            .isPresent();
    Sql each = use.variable("x");
    Sql hasNull = areWritten ? FALSE : call("exists", use.sql(0), lambda(each, isNull(each)));
    return mapOf(
        use.failIf(hasNull, "map entry cannot be null", use.same()),
        entry.part(0, NULL),
        entry.part(1, NULL));
  }

  private static Value entries(Invocation use) {
    SqlType type = new ArrayOf(new RowOf(List.of("", ""), use.nested(0).type().parts()));
    return Value.of(cast(use.same(), Types.inSpark(type)), type);
  }

  static Value subscriptOf(Invocation use) {
    Value whole = use.argument(0);
    if (whole.sparkType() instanceof RowOf row) {
      int position = (int) use.constantNumber(1, "subscript") - 1;
      return whole.part(position, field(whole.sql(), row.names().get(position)));
    }
    List<Sql> both = withKey(use);
    Sql found = subscript(both.get(0), both.get(1));
    Sql isMissing = not(call("map_contains_key", both));
    return whole.part(
        1, use.isTried() ? found : use.failIf(isMissing, "Key not present in map", found));
  }

  static Value elementAt(Invocation use) {
    return use.argument(0).part(1, call("element_at", withKey(use)));
  }

  /** The map and the key that is sought, with one type of key. */
  private static List<Sql> withKey(Invocation use) {
    Value map = use.argument(0);
    Value key = map.part(0, NULL);
    Value sought = use.argument(1);
    ComparisonRules.noteEquality(use.site(), key, List.of(sought));
    if (key.sparkType().equals(sought.sparkType())) {
      return List.of(map.sql(), sought.sql());
    }
    SqlType type = Types.common(key.type(), sought.type());
    SqlType inSpark = new MapOf(Types.inSpark(type), map.sparkType().parts().get(1));
    return List.of(
        inSpark.equals(map.sparkType()) ? map.sql() : cast(map.sql(), inSpark),
        Coercions.exactly(sought, type).sql());
  }

  /** The last map with a key gives its value in Trino, and Spark fails for a key in two. */
  private static Value concatenate(Invocation use) {
    Coercions.Mix maps = Coercions.align(use.arguments());
    List<Sql> later = new ArrayList<>();
    List<Sql> parts = new ArrayList<>();
    Sql key = use.variable("k");
    for (Sql map : Lists.reverse(maps.items())) {
      Sql isNew =
          and(later.stream().map(other -> not(call("map_contains_key", other, key))).toList());
      parts.add(
          later.isEmpty()
              ? map
              : call("map_filter", map, lambda(List.of(key, use.variable("x")), isNew)));
      later.add(map);
    }
    return maps.shared().as(call("map_concat", parts));
  }

  /** Trino wants one delimiter in each entry, and passes over an empty one at the end. */
  private static Value split(Invocation use) {
    String between = use.constantText(1, "delimiter");
    String within = use.constantText(2, "delimiter");
    if (between.isEmpty() || within.isEmpty() || between.equals(within)) {
      throw use.refusal("its delimiters are empty or the same");
    }
    use.cannotBeTried();
    Sql entry = use.variable("x");
    Sql index = use.variable("i");
    Sql all = call("split", use.sql(0), TextRules.asRegex(use.sql(1)));
    Sql isKept =
        or(
            compare(entry, "<>", EMPTY_TEXT),
            compare(plus(index, literal(1)), "<", call("cardinality", all)));
    Sql pairs =
        call(
            "transform",
            call("filter", all, lambda(List.of(entry, index), isKept)),
            lambda(entry, call("split", entry, TextRules.asRegex(use.sql(2)))));
    Sql checked =
        ifElse(
            compare(call("cardinality", entry), "=", 2),
            call("struct", subscript(entry, literal(0)), subscript(entry, literal(1))),
            raise("Key-value delimiter must appear exactly once in each entry"));
    return Value.of(
        call("map_from_entries", call("transform", pairs, lambda(entry, checked))),
        new MapOf(VARCHAR, VARCHAR));
  }
}
