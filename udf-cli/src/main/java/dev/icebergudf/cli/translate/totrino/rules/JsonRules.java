package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.in;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.Expressions.tryCast;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Identifiers;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JSON, which is text in Spark. */
final class JsonRules {
  private static final Pattern STEP =
      Pattern.compile("\\G(?:\\.([^.\\[*\\s][^.\\[]*)|\\['([^'?*]+)']|\\[(\\d{1,9})])");
  private static final SqlType JSON = new SqlType.Other("json");
  private static final Sql WHOLE = literal("$");

  private JsonRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("get_json_object", "GetJsonObject", JsonRules::extract);
    rules.add(
        "json_array_length",
        "LengthOfJsonArray",
        call -> call("json_array_length", text(call)).typed(BIGINT));
    rules.add(
        "json_object_keys",
        "JsonObjectKeys",
        call ->
            call(
                "map_keys",
                tryCast(
                    call("json_extract", text(call), WHOLE), new SqlType.MapOf(VARCHAR, JSON))));
    rules.add("from_json", "JsonToStructs", JsonRules::parse);
    rules.add("to_json", "StructsToJson", JsonRules::format);
  }

  private static Sql text(SparkCall call) {
    call.note(Difference.JSON_TEXT);
    return call.argument(0);
  }

  private static void requireNoOptions(SparkCall call) {
    call.require(call.node().text("options").equals("Map()"), "there is no rule for its options");
  }

  private static Sql extract(SparkCall call) {
    String written = call.text(1, "path");
    call.require(written.startsWith("$"), "its path does not start with $");
    StringBuilder path = new StringBuilder("$");
    Matcher step = STEP.matcher(written.substring(1));
    int end = 0;
    for (; step.find(); end = step.end()) {
      String key = step.group(1) == null ? step.group(2) : step.group(1);
      call.require(
          key == null || !key.matches("\\d+"), "Trino takes a key of digits for a position too");
      path.append(key == null ? step.group() : member(key));
    }
    call.require(
        end == written.length() - 1, "there is a rule only for a path of keys and positions");
    Sql json = text(call);
    Sql found = literal(path.toString());
    // Spark gives the word for a null that is an element, and NULL for one that is a member.
    return written.matches(".*\\[\\d+]")
        ? coalesce(
            call("json_extract_scalar", json, found).orNull(),
            call("json_format", call("json_extract", json, found)))
        : asText(json, found);
  }

  private static String member(String key) {
    return Identifiers.isPlain(key)
        ? "." + key
        : "[\"" + key.replace("\\", "\\\\").replace("\"", "\\\"") + "\"]";
  }

  /** A string without its quotes, null for null, and anything else as JSON. */
  private static Sql asText(Sql json, Sql path) {
    return coalesce(
        call("json_extract_scalar", json, path).orNull(),
        call("nullif", call("json_format", call("json_extract", json, path)), literal("null")));
  }

  /** For text that is no object, Spark gives a struct of nulls, unless the text is blank. */
  private static Sql parse(SparkCall call) {
    requireNoOptions(call);
    Sql text = text(call);
    return call.type() instanceof SqlType.RowOf row
        ? onlyIf(call("regexp_like", text, literal("\\S")), fields(call, text, "$", row))
        : value(call, text, "$", call.type());
  }

  private static Sql fields(SparkCall call, Sql json, String path, SqlType.RowOf row) {
    return cast(
        call(
            "ROW",
            Streams.zip(
                    row.names().stream(),
                    row.parts().stream(),
                    (name, type) -> value(call, json, path + member(name), type))
                .toList()),
        row);
  }

  /** A value of another kind than the type is null, and so is a list or a map that holds one. */
  private static Sql value(SparkCall call, Sql json, String path, SqlType type) {
    if (type == VARCHAR) {
      return asText(json, literal(path));
    }
    Sql found = call("json_extract", json, literal(path));
    Sql written = call("json_format", found);
    if (type.isIntegral() || type.isFloating()) {
      return tryCast(written, type);
    }
    if (type == BOOLEAN) {
      return onlyIf(
          in(written, "IN", List.of(literal("true"), literal("false"))),
          comparison(written, "=", literal("true")));
    }
    if (type instanceof SqlType.RowOf row) {
      return onlyIf(call("starts_with", written, literal("{")), fields(call, json, path, row));
    }
    boolean isList = type instanceof SqlType.ArrayOf;
    SqlType part = type.parts().isEmpty() ? UNKNOWN : type.parts().get(type.parts().size() - 1);
    call.require(
        (part == BOOLEAN || part.isIntegral() || part.isFloating())
            && (isList || type.parts().get(0) == VARCHAR),
        "there is no rule for reading " + type.spell(Dialect.SPARK) + " from JSON");
    Sql items =
        tryCast(found, isList ? new SqlType.ArrayOf(JSON) : new SqlType.MapOf(VARCHAR, JSON));
    Sql item = call.body().variables().variable("x", JSON);
    Sql converted = value(call, item, "$", part);
    Sql all =
        isList
            ? call("transform", items, lambda(item, converted))
            : call(
                "transform_values",
                items,
                lambda(List.of(call.body().variables().variable("k", VARCHAR), item), converted));
    Sql isWrong =
        and(
            isNull(converted.orNull()),
            comparison(call("json_format", item), "<>", literal("null")));
    return onlyIf(
        call(
            "none_match",
            isList ? items : call("map_values", items),
            lambda(item, coalesce(isWrong.orNull(), FALSE))),
        all);
  }

  private static Sql format(SparkCall call) {
    requireNoOptions(call);
    if (call.typeOf(0).contains(VARCHAR::equals)) {
      call.note(Difference.JSON_ESCAPES);
    }
    return format(call, call.argument(0), 1);
  }

  /** The JSON of a value, or NULL. Spark leaves out a struct's field that is null. */
  private static Sql format(SparkCall call, Sql value, int depth) {
    SqlType type = value.type();
    String variable = depth == 1 ? "x" : "x" + depth;
    if (type instanceof SqlType.ArrayOf array) {
      Sql items =
          call(
              "transform",
              value,
              call.lambda(variable, array.element(), item -> format(call, item, depth + 1)));
      return enclosed("[", call("array_join", items, literal(","), literal("null")), "]");
    }
    if (type instanceof SqlType.MapOf map) {
      call.require(map.key() == VARCHAR, "there is a rule only for keys that are text");
      Sql member =
          call.lambda(
              variable,
              UNKNOWN,
              entry ->
                  concat(
                      concat(
                          format(call, subscript(entry, literal(1)).typed(VARCHAR), depth + 1),
                          literal(":")),
                      coalesce(
                          format(call, subscript(entry, literal(2)).typed(map.value()), depth + 1)
                              .orNull(),
                          literal("null"))));
      return enclosed(
          "{",
          call("array_join", call("transform", call("map_entries", value), member), literal(",")),
          "}");
    }
    if (type instanceof SqlType.RowOf row) {
      // A struct that is built in place of names and literals need not be built at all.
      List<Sql> written =
          value.operandsOf("CAST").flatMap(cast -> cast.get(0).operandsOf("ROW")).orElse(List.of());
      boolean usesWritten =
          !written.isEmpty()
              && written.stream().noneMatch(each -> each.form() instanceof Sql.Operation);
      List<Sql> members = new ArrayList<>(List.of(literal(",")));
      for (int i = 0; i < row.parts().size(); i++) {
        String name = row.names().get(i);
        call.require(name.matches("[\\w -]*"), "there is no rule for a field named " + name);
        members.add(
            concat(
                literal("\"" + name + "\":"),
                format(
                    call,
                    usesWritten
                        ? Coercions.fit(written.get(i), row.parts().get(i))
                        : MapRules.field(value, row, i),
                    depth + 1)));
      }
      return onlyIf(isNotNull(value), enclosed("{", call("concat_ws", members), "}"));
    }
    if (type == VARCHAR) {
      return onlyIf(isNotNull(value), call("json_format", cast(value, JSON)));
    }
    call.require(
        type == BOOLEAN
            || type == DATE
            || type == DOUBLE
            || (Coercions.isExact(type) && TrinoTypes.asDecimal(type).scale() <= 6),
        "there is no rule for " + type.spell(Dialect.SPARK) + " in JSON");
    Sql text = CastRules.toText(call, value);
    return ifElse(
        type == DOUBLE ? not(call("is_finite", value)) : literal(type == DATE),
        enclosed("\"", text, "\""),
        text);
  }

  private static Sql enclosed(String open, Sql content, String close) {
    return concat(concat(literal(open), content), literal(close));
  }
}
