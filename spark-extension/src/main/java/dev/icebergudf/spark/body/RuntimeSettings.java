package dev.icebergudf.spark.body;

import static java.util.Map.entry;

import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.WithDefaultSettings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.TimestampFormatterHelper;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;

/**
 * The settings that Spark's functions read after analysis, each with the functions that read it.
 * Where the caller has changed one, those functions are shielded from it in a body.
 */
final class RuntimeSettings {
  private static final Predicate<Expression> BUILDS_MAP =
      named(
          "CreateMap",
          "MapConcat",
          "MapFromArrays",
          "MapFromEntries",
          "StringToMap",
          "TransformKeys");
  private static final Predicate<Expression> PARSES_JSON = named("JsonToStructs", "ParseJson");

  private static final Map<String, Predicate<Expression>> READERS =
      Map.ofEntries(
          entry(
              "spark.sql.decimalOperations.allowPrecisionLoss",
              node -> node instanceof BinaryArithmetic && node.dataType() instanceof DecimalType),
          entry("spark.sql.icu.caseMappings.enabled", named("InitCap", "Lower", "Upper")),
          entry("spark.sql.json.enableExactStringParsing", PARSES_JSON),
          entry("spark.sql.json.enablePartialResults", PARSES_JSON),
          entry("spark.sql.jsonGenerator.ignoreNullFields", named("StructsToJson")),
          entry(
              "spark.sql.legacy.castComplexTypesToString.enabled",
              node ->
                  node instanceof Cast cast
                      && cast.dataType() instanceof StringType
                      && !(cast.child().dataType() instanceof AtomicType)),
          entry("spark.sql.legacy.disableMapKeyNormalization", BUILDS_MAP),
          entry("spark.sql.legacy.json.allowEmptyString.enabled", PARSES_JSON),
          entry("spark.sql.legacy.json.enableDateTimeParsingFallback", PARSES_JSON),
          entry(
              "spark.sql.legacy.timeParserPolicy",
              named("CsvToStructs", "JsonToStructs", "StructsToCsv", "StructsToJson")
                  .or(TimestampFormatterHelper.class::isInstance)),
          entry("spark.sql.legacy.truncateForEmptyRegexSplit", named("StringSplit", "StringToMap")),
          entry("spark.sql.mapKeyDedupPolicy", BUILDS_MAP),
          entry("spark.sql.variant.allowDuplicateKeys", PARSES_JSON));

  private static final SQLConf DEFAULTS = new SQLConf();

  private RuntimeSettings() {}

  /** The keys of those that this Spark has, and that a session has changed. */
  static List<String> changedIn(SQLConf session) {
    return READERS.keySet().stream()
        .filter(key -> session.contains(key) && DEFAULTS.isModifiable(key))
        .filter(key -> !session.getConfString(key).equalsIgnoreCase(DEFAULTS.getConfString(key)))
        .toList();
  }

  /** Must run under the settings that the body was analyzed with. */
  static LogicalPlan shield(LogicalPlan body, List<String> changed) {
    if (changed.isEmpty()) {
      return body;
    }
    Predicate<Expression> reads =
        changed.stream().map(READERS::get).reduce(node -> false, Predicate::or);
    return Trees.transformUpWithSubqueries(
        body,
        operator ->
            operator.mapExpressions(
                expression ->
                    Trees.transformUp(
                        expression,
                        node -> needsShield(node, reads) ? WithDefaultSettings.of(node) : node)));
  }

  private static boolean needsShield(Expression node, Predicate<Expression> reads) {
    return reads.test(node)
        || (node instanceof RuntimeReplaceable alias
            && !(node instanceof AggregateFunction)
            && alias.replacement().exists(reads::test));
  }

  /** By name, since some of these classes are in one line of releases only. */
  private static Predicate<Expression> named(String... classes) {
    Set<String> names = Set.of(classes);
    return node -> names.contains(node.getClass().getSimpleName());
  }
}
