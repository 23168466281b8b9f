package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.Expressions.shifted;
import static dev.icebergudf.cli.translate.sql.Expressions.special;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.array;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.atLeast;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.orElse;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.roomy;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.List;
import java.util.stream.IntStream;

/** Functions of text. Trino fails or gives null for many arguments that Spark makes the best of. */
final class TextRules {
  private static final Sql EMPTY = literal("");

  private TextRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("concat", "Concat", TextRules::concatenation);
    rules.add("concat_ws", "ConcatWs", TextRules::concatWithSeparator);
    rules.add("length", "Length", call -> length(call.argument(0)));
    rules.add("octet_length", "OctetLength", call -> length(EncodingRules.bytes(call, 0)));
    rules.add(
        "bit_length",
        "BitLength",
        call -> times(length(EncodingRules.bytes(call, 0)), literal(8)).typed(BIGINT));
    rules.add("upper", "Upper", call -> changeCase(call, "upper"));
    rules.add("lower", "Lower", call -> changeCase(call, "lower"));
    rules.add("initcap", "InitCap", TextRules::initCap);
    rules.add("substring", "Substring", TextRules::substring);
    rules.add("left", "Left", call -> call("substr", call.argument(0), literal(1), call.loose(1)));
    rules.add("right", "Right", TextRules::right);
    rules.add("trim", "StringTrim", call -> trim(call, "trim"));
    rules.add("ltrim", "StringTrimLeft", call -> trim(call, "ltrim"));
    rules.add("rtrim", "StringTrimRight", call -> trim(call, "rtrim"));
    rules.rewritten("btrim", "StringTrimBoth");
    rules.add("lpad", "StringLPad", call -> pad(call, "lpad"));
    rules.add("rpad", "StringRPad", call -> pad(call, "rpad"));
    rules.add(
        "repeat", "StringRepeat", call -> repeat(call.argument(0), call.loose(1), call.bounds(1)));
    rules.add("space", "StringSpace", call -> repeat(literal(" "), call.loose(0), call.bounds(0)));
    rules.add("replace", "StringReplace", TextRules::replace);
    rules.same("translate", "StringTranslate");
    rules.same("reverse", "Reverse");
    rules.add("overlay", "Overlay", TextRules::overlay);
    rules.add("instr", "StringInstr", call -> position(call.argument(0), call.argument(1)));
    rules.add("locate", "StringLocate", TextRules::locate);
    rules.add(
        "contains",
        "Contains",
        call -> comparison(position(call.argument(0), call.argument(1)), ">", literal(0)));
    rules.renamed("startswith", "StartsWith", "starts_with");
    rules.add("endswith", "EndsWith", TextRules::endsWith);
    rules.add(
        "find_in_set",
        "FindInSet",
        call ->
            call("array_position", call("split", call.argument(1), literal(",")), call.argument(0))
                .typed(BIGINT));
    rules.add("split_part", "SplitPart", TextRules::splitPart);
    rules.add("substring_index", "SubstringIndex", TextRules::substringIndex);
    rules.add("ascii", "Ascii", TextRules::firstCodePoint);
    rules.add("char", "Chr", TextRules::character);
    rules.add("levenshtein", "Levenshtein", TextRules::levenshtein);
    rules.add("soundex", "SoundEx", TextRules::soundex);
    rules.add("luhn_check", "Luhncheck", TextRules::luhnCheck);
  }

  private static Sql length(Sql text) {
    return text.constant(String.class)
        .filter(known -> known.length() <= 1)
        .map(known -> literal(known.length()))
        .orElseGet(() -> call("length", text).typed(BIGINT));
  }

  private static Sql position(Sql text, Sql part) {
    return call("strpos", text, part).typed(BIGINT);
  }

  private static Sql isEmpty(Sql text) {
    return compare(text, "=", EMPTY);
  }

  /** It also joins binary values, and lists. */
  private static Sql concatenation(SparkCall call) {
    if (call.arity() == 0) {
      return EMPTY;
    }
    List<Sql> parts = call.arguments();
    boolean isCall =
        call.isWritten("concat\\s*\\(")
            && call.child(0).span().start() > call.node().span().start();
    return isCall && parts.size() > 1 && parts.size() < 100
        ? call("concat", parts)
        : parts.stream().reduce(Expressions::concat).orElseThrow();
  }

  /** Trino takes either texts or one list, and gives null for a list that is null. */
  private static Sql concatWithSeparator(SparkCall call) {
    List<Sql> all = call.arguments();
    List<Sql> parts = all.subList(1, all.size());
    if (!parts.isEmpty() && parts.stream().allMatch(part -> part.type() == VARCHAR)) {
      return call("concat_ws", all);
    }
    Sql list =
        parts.stream()
            .map(part -> part.type() == VARCHAR ? array(part) : coalesce(part, array()))
            .reduce(Expressions::concat)
            .orElse(array(EMPTY));
    return call("concat_ws", all.get(0), list);
  }

  private static Sql changeCase(SparkCall call, String function) {
    if (!isAscii(call.child(0))) {
      call.note(Difference.UNICODE_CASE);
    }
    return call(function, call.argument(0));
  }

  private static boolean isAscii(SparkNode text) {
    return switch (text.kind()) {
      case "Literal" -> CharMatcher.ascii().matchesAllOf(text.text("value"));
      case "Md5", "Sha1", "Sha2", "Hex", "Base64", "Uuid", "Conv", "DayName", "MonthName" -> true;
      case "Substring", "Left", "Right", "StringTrim", "Reverse", "Upper", "Lower" ->
          isAscii(text.child(0));
      case "DateFormatClass" -> isAscii(text.child(1));
      default -> false;
    };
  }

  private static Sql initCap(SparkCall call) {
    Sql capital =
        call.lambda(
            "m",
            new SqlType.ArrayOf(VARCHAR),
            match -> call("upper", subscript(match, literal(1))));
    return call("regexp_replace", changeCase(call, "lower"), literal("(?<![^ ])([^ ])"), capital);
  }

  /** Spark reads position 0 as 1, and counts the length even from a start before the text. */
  private static Sql substring(SparkCall call) {
    String function = call.type() == VARCHAR ? call.spelling("substr", "substring") : "substr";
    Sql text = call.argument(0);
    Sql start = call.loose(1);
    Sql count = call.loose(2);
    Bounds bounds = call.bounds(1);
    boolean toEnd = count.is((long) Integer.MAX_VALUE);
    Sql first = atLeast(start, bounds, 1);
    Sql forwards = toEnd ? call(function, text, first) : call(function, text, first, count);
    if (bounds.min() >= 0) {
      return forwards;
    }
    Sql skipped = plus(length(text), start);
    if (start.constant(Long.class).isPresent()) {
      skipped = shifted(length(text), start.constant(Long.class).get());
    }
    Sql from = call("greatest", shifted(skipped, 1), literal(1));
    Sql backwards =
        toEnd
            ? call(function, text, from)
            : call(function, text, from, plus(count, call("least", skipped, literal(0))));
    return bounds.max() < 0 ? backwards : ifElse(compare(start, "<", 0), backwards, forwards);
  }

  private static Sql right(SparkCall call) {
    Sql text = call.argument(0);
    return call(
        "substr",
        text,
        shifted(call("greatest", minus(length(text), call.loose(1)), literal(0)), 1));
  }

  /** Trino would trim any white space, and Spark trims only spaces. */
  private static Sql trim(SparkCall call, String function) {
    return call(function, call.argument(0), call.arity() > 1 ? call.argument(1) : literal(" "));
  }

  private static Sql pad(SparkCall call, String function) {
    Sql text = call.argument(0);
    Sql padding = call.argument(2);
    return ifElse(
        isEmpty(padding),
        call("substr", text, literal(1), call.loose(1)),
        call(function, text, atLeast(call.loose(1), call.bounds(1), 0), padding));
  }

  /** Trino's own {@code repeat} makes a list. */
  private static Sql repeat(Sql text, Sql count, Bounds bounds) {
    Sql copies = atLeast(count, bounds, 0);
    Sql size = length(text).is(1L) ? copies : times(length(text), copies);
    return ifElse(and(isEmpty(text), isNotNull(count)), EMPTY, call("rpad", EMPTY, size, text));
  }

  /** Trino finds an empty text between any two characters, and Spark nowhere. */
  private static Sql replace(SparkCall call) {
    List<Sql> arguments = call.arguments();
    Sql replacement = arguments.get(2);
    boolean isLeftOut = call.child(2).span().equals(call.node().span()) && replacement.is("");
    Sql replaced = call("replace", isLeftOut ? arguments.subList(0, 2) : arguments);
    return replacement.is("")
        ? replaced
        : ifElse(
            and(isEmpty(arguments.get(1)), isNotNull(replacement)), arguments.get(0), replaced);
  }

  private static Sql overlay(SparkCall call) {
    call.require(call.bounds(2).min() >= 1, "its position must be known to be positive");
    Sql text = call.argument(0);
    Sql part = call.argument(1);
    Sql start = call.loose(2);
    Sql count = ifElse(compare(call.loose(3), "<", 0), call("length", part), call.loose(3));
    Sql end =
        count
            .constant(Long.class)
            .map(known -> shifted(start, known))
            .orElseGet(() -> plus(Coercions.fit(start, BIGINT), count));
    return concat(
        concat(call("substr", text, literal(1), shifted(start, -1)), part),
        call("substr", text, end));
  }

  private static Sql locate(SparkCall call) {
    Sql part = call.argument(0);
    Sql text = call.argument(1);
    Sql start = call.loose(2);
    if (start.is(1L)) {
      return call.isWritten("position\\s*\\([^,]*\\sIN\\s")
          ? special("position", "{} IN {}", part, text).typed(BIGINT)
          : position(text, part);
    }
    Sql found = call("nullif", position(call("substr", text, start), part), literal(0));
    return choose(
            List.of(
                new When(isNull(start), literal(0)),
                new When(or(isNull(part), isNull(text)), NULL),
                new When(compare(start, "<", 1), literal(0)),
                new When(isEmpty(part), literal(1))),
            coalesce(shifted(plus(found, start), -1).orNull(), literal(0)))
        .typed(BIGINT);
  }

  private static Sql endsWith(SparkCall call) {
    Sql text = call.argument(0);
    Sql end = call.argument(1);
    return end.constant(String.class)
        .filter(known -> CharMatcher.anyOf("%_").matchesNoneOf(known))
        .map(known -> comparison(text, "LIKE", literal("%" + known)))
        .orElseGet(() -> call("starts_with", call("reverse", text), call("reverse", end)));
  }

  private static Sql splitPart(SparkCall call) {
    Sql text = call.argument(0);
    Sql delimiter = call.argument(1);
    Sql index = call.loose(2);
    Sql part =
        call.bounds(2).min() >= 0 && isEmpty(delimiter).is(false)
            ? call("split_part", text, delimiter, index)
            : call(
                "element_at",
                ifElse(
                    isEmpty(delimiter),
                    onlyIf(isNotNull(text), array(text)),
                    call("split", text, delimiter)),
                index);
    return orElse(part, EMPTY, text, delimiter, index);
  }

  private static Sql substringIndex(SparkCall call) {
    String written = call.text(1, "delimiter");
    call.require(
        !written.isEmpty()
            && IntStream.range(1, written.length())
                .noneMatch(i -> written.startsWith(written.substring(i))),
        "Spark counts delimiters that overlap");
    Sql text = call.argument(0);
    Sql delimiter = call.argument(1);
    Sql count = call.loose(2);
    Sql parts = call("split", text, delimiter);
    if (count.is(1L) || count.is(-1L)) {
      return count.is(1L)
          ? call("split_part", text, delimiter, count)
          : call("element_at", parts, count);
    }
    Sql size =
        count
            .constant(Long.class)
            .map(known -> literal(-known))
            .orElseGet(() -> prefix("-", roomy(count, call.bounds(2))));
    Sql last = call("reverse", call("slice", call("reverse", parts), literal(1), size));
    return call(
        "array_join",
        ifElse(compare(count, "<", 0), last, call("slice", parts, literal(1), count)),
        delimiter);
  }

  private static Sql firstCodePoint(SparkCall call) {
    Sql text = call.argument(0);
    return ifElse(
            isEmpty(text),
            literal(0),
            call("codepoint", cast(text, new SqlType.Other("varchar(1)"))))
        .typed(INTEGER);
  }

  /** Spark takes the code modulo 256. */
  private static Sql character(SparkCall call) {
    Sql code = call.loose(0);
    Bounds bounds = call.bounds(0);
    Sql character = call("chr", bounds.max() < 256 ? code : modulo(code, literal(256)));
    return bounds.min() >= 0 ? character : ifElse(compare(code, "<", 0), EMPTY, character);
  }

  private static Sql levenshtein(SparkCall call) {
    Sql distance = call("levenshtein_distance", call.argument(0), call.argument(1)).typed(BIGINT);
    if (call.arity() == 2) {
      return distance;
    }
    call.require(call.integer(2, "threshold") >= 0, "its threshold is negative");
    return ifElse(compare(distance, ">", call.loose(2)), literal(-1), distance).typed(BIGINT);
  }

  /**
   * Spark leaves a text alone unless it starts with a letter, and takes any other sign for a vowel.
   */
  private static Sql soundex(SparkCall call) {
    Sql text = call.argument(0);
    return ifElse(
        call("regexp_like", text, literal("\\A[A-Za-z]")),
        call("soundex", call("regexp_replace", text, literal("[^A-Za-z]"), literal("A"))),
        text);
  }

  private static Sql luhnCheck(SparkCall call) {
    Sql text = call.argument(0);
    if (!isAscii(call.child(0))) {
      call.note(Difference.UNICODE_CLASSES);
    }
    return ifElse(
        not(call("regexp_like", text, literal("\\A[0-9]+\\z"))), FALSE, call("luhn_check", text));
  }
}
