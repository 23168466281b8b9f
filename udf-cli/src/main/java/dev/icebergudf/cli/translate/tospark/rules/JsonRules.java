package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.div;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.matches;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpReplace;
import static dev.icebergudf.cli.translate.tospark.value.Types.JSON;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.MapOf;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * JSON, which Spark holds as text. Its {@code get_json_object} takes the quotes off a string, which
 * then cannot be told from an object or a number. It leaves them on where a path has several
 * results, so a value's own text is read from an array that holds the document twice.
 */
final class JsonRules {
  private static final Pattern STEP =
      Pattern.compile("\\G(?:\\.([A-Za-z_]\\w*)|\\[(\\d{1,9})]|\\[\"((?!\\d+\")[\\w .:/@$-]+)\"])");

  private JsonRules() {}

  static void addTo(Rules rules) {
    rules.add("json_parse", JsonRules::parse);
    rules.add("json_format", use -> Value.of(compact(use), VARCHAR));
    rules.add("json_extract", use -> Value.of(textAt(use, use.sql(0), path(use)), JSON));
    rules.add(
        "json_extract_scalar", use -> Value.of(scalarAt(use, use.sql(0), path(use)), VARCHAR));
    rules.add("json_value", JsonRules::standardValue);
    rules.add("json_array_length", JsonRules::arrayLength);
    rules.add("json_size", JsonRules::size);
    rules.add("json_array_contains", JsonRules::arrayContains);
  }

  /** The steps of a path after its {@code $}, as Spark writes them. */
  private static String path(Invocation use) {
    String path = use.constantText(1, "path");
    Matcher step = STEP.matcher(path.substring(Math.min(1, path.length())));
    StringBuilder steps = new StringBuilder();
    int end = 1;
    while (step.find()) {
      steps.append(step.group(3) == null ? step.group() : "['" + step.group(3) + "']");
      end = step.end() + 1;
    }
    if (!path.startsWith("$") || end != path.length()) {
      throw use.refusal("its path has more than plain names and indexes");
    }
    return steps.toString();
  }

  /** An array of the value at a path, twice. */
  private static Sql twice(Invocation use, Sql json, Sql path) {
    use.note(Difference.JSON_TEXT);
    Sql both = call("concat", literal("["), json, literal(","), json, literal("]"));
    return call("get_json_object", both, path).orNull();
  }

  private static Sql twice(Invocation use, Sql json, String path) {
    return twice(use, json, literal("$[*]" + path));
  }

  /** The one value in an array that holds it twice. */
  private static Sql half(Sql pair) {
    return call(
        "substr", pair, literal(2), div(minus(call("length", pair), literal(3)), literal(2)));
  }

  private static Sql textAt(Invocation use, Sql json, String path) {
    // Spark passes over a member that is null.
    use.noteIf(!path.isEmpty(), Difference.JSON_NULL);
    return half(twice(use, json, path));
  }

  private static Sql scalarAt(Invocation use, Sql json, String path) {
    Sql isScalar = matches(twice(use, json, path), "^.[^\\[{n]");
    return ifElse(isScalar, call("get_json_object", json, literal("$" + path)), NULL);
  }

  /** In lax mode, a path looks into each element of an array and takes a scalar for an array. */
  private static Value standardValue(Invocation use) {
    String path = use.constantText(1, "path").strip();
    if (use.type(0) != VARCHAR || !path.matches("(lax|strict) +\\$[\\w.\\[\\]]*")) {
      throw use.refusal("its path has more than plain names and indexes");
    }
    use.noteIf(path.startsWith("lax"), Difference.JSON_LAX);
    String steps = path(use.with(use.argument(0), Value.of(path.substring(path.indexOf('$')))));
    return Value.of(scalarAt(use, use.sql(0), steps), VARCHAR);
  }

  private static Value parse(Invocation use) {
    Sql isInvalid = isNull(twice(use, use.sql(0), ""));
    return Value.of(use.failIf(isInvalid, "Cannot convert the text to JSON", use.sql(0)), JSON);
  }

  /** Trino sorts the keys of what it parses, which is part of the named difference. */
  private static Sql compact(Invocation use) {
    Sql json = use.sql(0);
    boolean isCompact =
        json.operandsOf("to_json").isPresent()
            || json.operandsOf("substr")
                .filter(parts -> parts.get(0).operandsOf("get_json_object").isPresent())
                .isPresent();
    use.note(Difference.JSON_ORDER);
    return isCompact ? json : textAt(use, json, "");
  }

  private static Value arrayLength(Invocation use) {
    use.note(Difference.JSON_TEXT);
    return Value.ofInt(use.same().orNull(), Bounds.LENGTH);
  }

  private static Value size(Invocation use) {
    Sql text = textAt(use, use.sql(0), path(use));
    return use.site()
        .share(
            Value.of(text, JSON),
            json -> {
              Sql members = call("cardinality", call("json_object_keys", json.sql()));
              Sql none = ifElse(isNotNull(json.sql()), literal(0), NULL);
              Sql size = coalesce(call("json_array_length", json.sql()), members, none);
              return Value.ofInt(size, Bounds.LENGTH);
            });
  }

  private static Value arrayContains(Invocation use) {
    Value sought = use.argument(1);
    if (sought.type() != VARCHAR && sought.type() != BOOLEAN && !sought.type().isIntegral()) {
      throw use.refusal("only a text, an integer or a boolean is found alike");
    }
    Sql found = call("array_contains", elements(use, use.sql(0)), toJson(use, sought));
    return Value.of(found.orNull(), BOOLEAN);
  }

  /** The text of each element of an array, or null for anything else. */
  private static Sql elements(Invocation use, Sql json) {
    Sql index = use.variable("i");
    Sql path = call("concat", literal("$[*]["), cast(index, VARCHAR), literal("]"));
    Sql pairs =
        call(
            "transform",
            call("array_repeat", literal(0), call("json_array_length", json)),
            lambda(List.of(use.variable("slot"), index), twice(use, json, path)));
    Sql pair = use.variable("x");
    return call("transform", pairs, lambda(pair, half(pair))).orNull();
  }

  /** Casts the one argument to JSON, or from it. */
  static Value convert(Invocation use, SqlType type) {
    Value value = use.argument(0);
    if (type.equals(JSON)) {
      return Value.of(toJson(use, value), JSON);
    }
    Sql isJsonNull = matches(value.sql(), "^\\s*null\\s*\\z");
    if (type instanceof ArrayOf array) {
      Sql all = elements(use, value.sql());
      Sql isOther = and(isNull(call("json_array_length", value.sql())), not(isJsonNull));
      Value elements =
          Value.of(use.failIf(isOther, "JSON is not an array", all), new ArrayOf(JSON));
      return CastRules.convert(use, elements, array);
    }
    if (type.equals(new MapOf(VARCHAR, VARCHAR))) {
      use.note(Difference.JSON_TEXT);
      use.note(Difference.JSON_CAST);
      Sql isOther = and(isNull(call("json_object_keys", value.sql()).orNull()), not(isJsonNull));
      Sql members = call("from_json", value.sql(), literal(type.spell(Dialect.SPARK))).orNull();
      return Value.of(use.failIf(isOther, "JSON is not an object", members), type);
    }
    if (type != VARCHAR && type != BOOLEAN && !type.isNumeric()) {
      throw CastRules.unsupported(use, type);
    }
    use.note(Difference.JSON_TEXT);
    use.noteIf(type != VARCHAR, Difference.JSON_CAST);
    Sql scalar = ifElse(isJsonNull, NULL, call("get_json_object", value.sql(), literal("$")));
    Sql text = use.failIf(matches(value.sql(), "^\\s*[\\[{]"), "JSON is not a scalar", scalar);
    return Value.of(type == VARCHAR ? text : use.failingCast(text, type), type);
  }

  private static Sql toJson(Invocation use, Value value) {
    if (value.type().contains(JsonRules::isWrittenOtherwise)) {
      throw CastRules.unsupported(use.with(value), JSON);
    }
    use.noteIf(value.type().contains(MapOf.class::isInstance), Difference.JSON_ORDER);
    Sql keepingNulls = call("map", literal("ignoreNullFields"), literal("false"));
    if (Types.isNested(value.type())) {
      return call("to_json", value.sql(), keepingNulls);
    }
    if (value.type() != VARCHAR) {
      return cast(value.sql(), VARCHAR);
    }
    Sql inArray = call("to_json", call("array", value.sql()));
    return ifElse(isNull(value.sql()), NULL, regexpReplace(inArray, "^.|.\\z", ""));
  }

  private static boolean isWrittenOtherwise(SqlType type) {
    if (type instanceof RowOf row) {
      return row.names().contains("");
    }
    return !(Types.isNested(type) || type.isIntegral() || type == VARCHAR || type == BOOLEAN);
  }
}
