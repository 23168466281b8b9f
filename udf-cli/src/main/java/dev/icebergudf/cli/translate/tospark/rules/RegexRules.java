package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.EMPTY_TEXT;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.matches;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpExtract;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.pattern.Regex;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.invocation.Operands;
import dev.icebergudf.cli.translate.tospark.invocation.Rule;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.Optional;

/** Functions of regular expressions, whose patterns must be constants. */
final class RegexRules {
  private static final SqlType TEXTS = new ArrayOf(VARCHAR);

  private RegexRules() {}

  static void addTo(Rules rules) {
    rules.add("regexp_like", use -> Value.of(matches(use.sql(0), first(use).forSpark()), BOOLEAN));
    rules.add("regexp_extract", RegexRules::extractFirst);
    rules.add(
        "regexp_extract_all",
        use -> Value.of(extractAll(use, every(use), group(use)), TEXTS).ascii(isAscii(use)));
    rules.add(
        "regexp_count",
        use ->
            Value.ofInt(
                call("regexp_count", use.sql(0), literal(every(use).forSpark())), Bounds.LENGTH));
    rules.add("regexp_position", RegexRules::position);
    rules.add("regexp_split", RegexRules::split);
    rules.add(
        "regexp_replace",
        new Rule(Rule.Kind.STRICT, RegexRules::readReplacement, RegexRules::replace));
  }

  /** The pattern of a search for the first match. */
  private static Regex first(Invocation use) {
    Regex regex = Regex.ofTrino(use.constantText(1, "pattern"));
    use.noteIf(regex.differsBeyondAscii() && !isAscii(use), Difference.UNICODE_CLASSES);
    return regex;
  }

  /** The pattern of a search for every match. */
  private static Regex every(Invocation use) {
    Regex regex = first(use);
    use.noteIf(regex.canSplitCharacter() && !isAscii(use), Difference.EMPTY_MATCH);
    return regex;
  }

  private static boolean isAscii(Invocation use) {
    return use.argument(0).isAscii();
  }

  private static int group(Invocation use) {
    long group = use.size() == 2 ? 0 : use.constantNumber(2, "group");
    if (group < 0 || group > first(use).groupCount()) {
      throw use.refusal("its pattern has no such group");
    }
    return (int) group;
  }

  /** Spark gives the empty text where Trino gives null. */
  private static Value extractFirst(Invocation use) {
    Regex regex = first(use);
    int group = group(use);
    Sql found = regexpExtract(use.sql(0), regex.forSpark(), group);
    Sql result = call("nullif", found, EMPTY_TEXT);
    if (regex.canBeEmpty(group)) {
      use.noteIf(!regex.alwaysSets(group), Difference.UNSET_GROUP);
      result = ifElse(matches(use.sql(0), regex.forSpark()), found, NULL);
    }
    return Value.of(result.orNull(), VARCHAR).ascii(isAscii(use) || regex.capturesOnlyAscii(group));
  }

  private static Sql extractAll(Invocation use, Regex regex, int group) {
    Sql all = call("regexp_extract_all", use.sql(0), literal(regex.forSpark()), literal(group));
    if (regex.alwaysSets(group) || regex.canBeEmpty(group)) {
      use.noteIf(!regex.alwaysSets(group), Difference.UNSET_GROUP);
      return all;
    }
    Sql each = use.variable("x");
    return call("transform", all, lambda(each, call("nullif", each, EMPTY_TEXT)));
  }

  /**
   * Spark's {@code regexp_instr} counts an emoji twice, so the text before the match is measured.
   */
  private static Value position(Invocation use) {
    Regex regex = first(use);
    if (use.size() > 2 || regex.canMatchEmpty()) {
      throw use.refusal("only the first match, of a pattern that is never empty, is found alike");
    }
    Sql pattern = literal(regex.forSpark());
    Sql before = subscript(call("split", use.sql(0), pattern, literal(2)), literal(0));
    Sql position =
        ifElse(
            not(matches(use.sql(0), regex.forSpark())),
            literal(-1),
            plus(call("length", before), literal(1)));
    return Value.of(position, INTEGER).within(Bounds.between(-1, Bounds.LENGTH.max()).whole());
  }

  private static Value split(Invocation use) {
    Regex regex = every(use);
    if (regex.forSpark().isEmpty()) {
      throw use.refusal("its pattern is empty");
    }
    Sql pattern = literal(regex.forSpark());
    Sql parts = call("split", use.sql(0), pattern);
    if (regex.canMatchEmpty()) {
      // Java gives no empty part for an empty match at the start.
      Sql startsEmpty =
          and(
              compare(call("regexp_instr", use.sql(0), pattern), "=", 1),
              compare(regexpExtract(use.sql(0), regex.forSpark(), 0), "=", EMPTY_TEXT));
      parts = call("concat", ifElse(startsEmpty, call("array", EMPTY_TEXT), call("array")), parts);
    }
    return Value.of(parts, TEXTS).ascii(isAscii(use));
  }

  private static List<Value> readReplacement(Operands operands) {
    return operands.size() == 3 && operands.isLambda(2)
        ? List.of(operands.value(0), operands.value(1), operands.lambda(2, Value.of(NULL, TEXTS)))
        : operands.values();
  }

  private static Value replace(Invocation use) {
    Regex regex = every(use);
    Sql replacement = use.size() == 2 ? EMPTY_TEXT : use.sql(2);
    if (replacement.operandsOf("->").isPresent()) {
      return Value.of(replaceByLambda(use, regex), VARCHAR);
    }
    Optional<String> known = replacement.constant(String.class).map(regex::replacement);
    if (known.isEmpty()) {
      use.cannotBeTried();
    }
    boolean isAscii =
        (isAscii(use) || regex.matchesAllBeyondAscii())
            && known.filter(text -> text.matches("[\\p{ASCII}&&[^$]]*")).isPresent();
    return Value.of(
            call("regexp_replace", use.sql(0), literal(regex.forSpark()), replacement), VARCHAR)
        .ascii(isAscii);
  }

  /** The lambda is applied to the groups of each match, and its results go between the gaps. */
  private static Sql replaceByLambda(Invocation use, Regex regex) {
    if (regex.canMatchEmpty() || regex.groupCount() == 0) {
      throw use.refusal("its pattern can match the empty text, or has no group");
    }
    Sql left = use.variable("a");
    Sql right = use.variable("b");
    List<Sql> pair = List.of(left, right);
    Sql groups = call("transform", extractAll(use, regex, 1), lambda(left, call("array", left)));
    for (int group = 2; group <= regex.groupCount(); group++) {
      Sql appended = call("concat", left, call("array", right));
      groups = call("zip_with", groups, extractAll(use, regex, group), lambda(pair, appended));
    }
    Sql replacements =
        call("concat", call("transform", groups, use.sql(2)), call("array", EMPTY_TEXT));
    Sql gaps = call("split", use.sql(0), literal(regex.forSpark()));
    Sql joined = lambda(pair, concat(left, right));
    return call("aggregate", call("zip_with", gaps, replacements, joined), EMPTY_TEXT, joined)
        .orNull();
  }
}
