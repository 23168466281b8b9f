package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Conditions.predicate;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.array;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.orElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.pattern.Regex;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * LIKE, and regular expressions. A regular expression must be a literal, since it is translated
 * too.
 */
final class RegexRules {
  private RegexRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add(
        "LIKE",
        "Like",
        call -> like(call.argument(0), call.argument(1), call.node().text("escapeChar")));
    rules.add("ILIKE", "ILike", RegexRules::likeInAnyCase);
    rules.add("LIKE ANY", "LikeAny NotLikeAny", call -> or(likeEach(call)));
    rules.add("LIKE ALL", "LikeAll NotLikeAll", call -> and(likeEach(call)));
    rules.add(
        "RLIKE", "RLike", call -> call("regexp_like", call.argument(0), pattern(regex(call, 1))));
    rules.add("regexp_extract", "RegExpExtract", RegexRules::extract);
    rules.add("regexp_extract_all", "RegExpExtractAll", RegexRules::extractAll);
    rules.add("regexp_substr", "RegExpSubStr", RegexRules::firstMatch);
    rules.add(
        "regexp_count",
        "RegExpCount",
        call -> call("regexp_count", call.argument(0), pattern(everyMatch(call))).typed(BIGINT));
    rules.add("regexp_replace", "RegExpReplace", RegexRules::replace);
    rules.add("split", "StringSplit", RegexRules::split);
    rules.add("str_to_map", "StringToMap", RegexRules::splitToMap);
  }

  /** A backslash is Spark's escape unless another is named. Trino has none. */
  private static Sql like(Sql text, Sql pattern, String escape) {
    return pattern.constant(String.class).filter(known -> !known.contains(escape)).isPresent()
        ? comparison(text, "LIKE", pattern)
        : predicate(text, "LIKE", pattern, "ESCAPE", literal(escape));
  }

  /** Spark has written it as LIKE between two texts in lower case. */
  private static Sql likeInAnyCase(SparkCall call) {
    SparkNode like = call.node().node("replacement");
    SparkNode pattern = like.child(1).child(0);
    return pattern.is("Literal")
            && pattern
                .find("value", String.class)
                .filter(CharMatcher.ascii()::matchesAllOf)
                .isPresent()
        ? like(
            call.argument(like.child(0)),
            literal(Ascii.toLowerCase(pattern.text("value"))),
            like.text("escapeChar"))
        : call.loose(like);
  }

  private static List<Sql> likeEach(SparkCall call) {
    List<Sql> tests = new ArrayList<>();
    for (Object pattern : call.node().list("patterns", Object.class)) {
      call.require(pattern instanceof String, "one of its patterns is NULL");
      Sql test = like(call.argument(0), literal(pattern.toString()), "\\");
      tests.add(call.node().kind().startsWith("Not") ? not(test) : test);
    }
    return tests;
  }

  private static Regex regex(SparkCall call, int index) {
    Regex regex = Regex.ofSpark(call.text(index, "regular expression"));
    if (regex.differsBeyondAscii()) {
      call.note(Difference.UNICODE_CLASSES);
    }
    return regex;
  }

  private static Regex everyMatch(SparkCall call) {
    Regex regex = regex(call, 1);
    if (regex.canSplitCharacter()) {
      call.note(Difference.EMPTY_MATCH);
    }
    return regex;
  }

  private static Sql pattern(Regex regex) {
    return literal(regex.forTrino());
  }

  private static int group(SparkCall call, Regex regex) {
    int group = call.integer(2, "group");
    call.require(
        group >= 0 && group <= regex.groupCount(), "its regular expression has no group " + group);
    return group;
  }

  /** Spark gives an empty text where nothing matches, and Trino gives null. */
  private static Sql extract(SparkCall call) {
    Regex regex = regex(call, 1);
    Sql text = call.argument(0);
    return orElse(
        call("regexp_extract", text, pattern(regex), literal(group(call, regex))),
        literal(""),
        text);
  }

  private static Sql extractAll(SparkCall call) {
    Regex regex = everyMatch(call);
    int group = group(call, regex);
    Sql matches = call("regexp_extract_all", call.argument(0), pattern(regex), literal(group));
    return regex.alwaysSets(group)
        ? matches
        : call(
            "transform", matches, call.lambda("x", VARCHAR, match -> coalesce(match, literal(""))));
  }

  private static Sql firstMatch(SparkCall call) {
    Regex regex = regex(call, 1);
    Sql match = call("regexp_extract", call.argument(0), pattern(regex));
    return regex.canMatchEmpty() ? call("nullif", match, literal("")) : match;
  }

  private static Sql replace(SparkCall call) {
    call.require(call.loose(3).is(1L), "there is no rule for a position to start at");
    Regex regex = everyMatch(call);
    Sql replacement = call.argument(2);
    return call(
        "regexp_replace",
        call.argument(0),
        pattern(regex),
        replacement
            .constant(String.class)
            .map(text -> literal(regex.replacement(text)))
            .orElse(replacement));
  }

  private static Sql split(SparkCall call) {
    Sql text = call.argument(0);
    int limit = call.integer(2, "limit");
    if (call.loose(1).is("") && limit <= 0) {
      return ifElse(
          compare(text, "=", literal("")),
          array(text),
          call("regexp_extract_all", text, literal("(?s).")));
    }
    return split(call, text, regex(call, 1), limit);
  }

  private static Sql split(SparkCall call, Sql text, Regex regex, int limit) {
    call.require(!regex.canMatchEmpty(), "the engines split differently at an empty match");
    Optional<Sql> delimiter = regex.literal().map(Expressions::literal);
    if (limit > 0) {
      return call(
          "split",
          text,
          delimiter.orElseThrow(
              () -> call.refusal("Trino takes a limit only with a plain delimiter")),
          literal(limit));
    }
    return delimiter.isPresent()
        ? call("split", text, delimiter.get())
        : call("regexp_split", text, pattern(regex));
  }

  private static Sql splitToMap(SparkCall call) {
    Sql entry =
        call.lambda(
            "pair",
            VARCHAR,
            pair -> {
              Sql parts = split(call, pair, regex(call, 2), 2);
              return call(
                  "ROW", subscript(parts, literal(1)), call("element_at", parts, literal(2)));
            });
    return call(
        "map_from_entries",
        call("transform", split(call, call.argument(0), regex(call, 1), -1), entry));
  }
}
