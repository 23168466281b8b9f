package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Conditions.predicate;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.Expressions.special;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UUID;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.EMPTY_TEXT;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.matches;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpReplace;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.pattern.Regex;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Functions of text. Some of them take binary data or arrays too. */
final class TextRules {
  private static final String LEADING_BLANKS = "^\\p{javaWhitespace}+";
  private static final String TRAILING_BLANKS = "\\p{javaWhitespace}+\\z";

  private TextRules() {}

  static void addTo(Rules rules) {
    rules.add("||, concat", TextRules::concatenate);
    rules.addReadingNull("concat_ws", TextRules::concatenateWith);
    rules.addReadingNull("format", Formats::format);
    rules.add("length", use -> Value.ofInt(use.same(), Bounds.LENGTH));
    rules.add("lower", TextRules::lower);
    rules.add("upper", TextRules::upper);
    rules.add("trim, ltrim, rtrim", TextRules::trim);
    rules.add("substr, substring", TextRules::substring);
    rules.add("OVERLAY", TextRules::overlay);
    rules.add("soundex", TextRules::soundex);
    rules.add("lpad, rpad", TextRules::pad);
    rules.add("replace", TextRules::replace);
    rules.add("translate", use -> Value.of(use.same(), VARCHAR));
    rules.add("reverse", TextRules::reverse);
    rules.add("strpos", TextRules::find);
    rules.add(
        "POSITION",
        use -> Value.ofInt(special("position", "{} IN {}", use.sql(0), use.sql(1)), Bounds.LENGTH));
    rules.add("starts_with", use -> Value.of(use.callOf("startswith"), BOOLEAN));
    rules.add("ends_with", use -> Value.of(use.callOf("endswith"), BOOLEAN));
    rules.add("LIKE, NOT LIKE", TextRules::like);
    rules.add("split", TextRules::split);
    rules.add("split_part", TextRules::splitPart);
    rules.add("chr", TextRules::character);
    rules.add("codepoint", TextRules::codePoint);
    rules.add("levenshtein_distance", use -> Value.ofInt(use.callOf("levenshtein"), Bounds.LENGTH));
    rules.add("hamming_distance", TextRules::hammingDistance);
    rules.add(
        "luhn_check",
        use ->
            Value.of(
                use.failIf(
                    matches(use.sql(0), "\\D"), "Input contains non-digit character", use.same()),
                BOOLEAN));
    rules.add("uuid", use -> Value.of(use.same().with(Sql.Trait.VOLATILE), UUID));
  }

  /** Spark splits at a regular expression, and Trino at a text. */
  static Sql asRegex(Sql delimiter) {
    return delimiter
        .constant(String.class)
        .map(text -> literal(Regex.quote(text)))
        .orElseGet(() -> regexpReplace(delimiter, "\\p{Punct}", "\\\\$0"));
  }

  private static Sql isEmpty(Sql text) {
    return compare(text, "=", EMPTY_TEXT);
  }

  /** A text that is made of the characters of the arguments. */
  private static Value madeOf(Invocation use, Sql result) {
    return Value.of(result, use.type(0) == VARBINARY ? VARBINARY : VARCHAR)
        .ascii(
            use.arguments().stream().allMatch(each -> each.isAscii() || each.type().isNumeric()));
  }

  private static Value concatenate(Invocation use) {
    if (use.arguments().stream().anyMatch(each -> each.type() instanceof ArrayOf)) {
      return ArrayRules.concatenate(use);
    }
    return madeOf(use, use.name().equals("||") ? concat(use.sql(0), use.sql(1)) : use.same());
  }

  private static Value concatenateWith(Invocation use) {
    // Spark takes a null array for an empty one.
    Sql isMissing = use.type(1) instanceof ArrayOf ? isNull(use.sql(1)) : FALSE;
    return madeOf(use, ifElse(isMissing, NULL, use.same().withNullable(use.sql(0).nullable())));
  }

  /** Only these two letters have a lower case that depends on context, or that is two letters. */
  private static Value lower(Invocation use) {
    Sql text = use.sql(0);
    if (!use.argument(0).isAscii()) {
      return madeOf(use, call("lower", call("translate", text, literal("İΣ"), literal("iσ"))));
    }
    return madeOf(use, BinaryRules.lowerCaseDigest(text).orElseGet(use::same));
  }

  private static Value upper(Invocation use) {
    use.noteIf(!use.argument(0).isAscii(), Difference.UNICODE_CASE);
    return madeOf(use, use.same());
  }

  /** Trino trims all white space, and Spark only the space. */
  private static Value trim(Invocation use) {
    boolean leading = !use.name().equals("rtrim");
    boolean trailing = !use.name().equals("ltrim");
    if (use.size() == 2) {
      String side = leading && trailing ? "BOTH" : leading ? "LEADING" : "TRAILING";
      return use.argument(0).as(special("trim", side + " {} FROM {}", use.sql(1), use.sql(0)));
    }
    String blanks =
        (leading ? LEADING_BLANKS : "")
            + (leading && trailing ? "|" : "")
            + (trailing ? TRAILING_BLANKS : "");
    return madeOf(use, regexpReplace(use.sql(0), blanks, ""));
  }

  /** Trino gives nothing for a start of 0 or one before the text, as both do for one after it. */
  private static Value substring(Invocation use) {
    Sql text = use.sql(0);
    Value start = use.argument(1);
    Sql isBefore =
        start.bounds().min() >= -1
            ? FALSE
            : start
                .sql()
                .constant(Long.class)
                .filter(n -> n > Integer.MIN_VALUE)
                .map(n -> compare(call("length", text), "<", -n))
                .orElseGet(() -> comparison(start.sql(), "<", prefix("-", call("length", text))));
    Sql isOutside = or(start.is("=", 0), isBefore, start.is(">", Integer.MAX_VALUE));
    Sql position = ifElse(isOutside, literal(Integer.MAX_VALUE), start.sql());
    if (use.size() == 2) {
      return madeOf(use, call(use.name(), text, position));
    }
    Value length = use.argument(2);
    // Trino fails if the end of a piece that is counted from the back is past the largest int.
    use.noteIf(start.bounds().min() < 0 && length.bounds().max() > 2e9, Difference.OVERFLOW);
    Sql count = length.bounds().fits(INTEGER) ? length.sql() : Coercions.toNearestInt(length);
    return madeOf(use, call(use.name(), text, position, count));
  }

  private static Value overlay(Invocation use) {
    if (!use.arguments().stream().skip(2).allMatch(each -> each.bounds().isWithin(1e9))) {
      use.note(Difference.OVERFLOW);
    }
    List<Sql> arguments = new ArrayList<>(List.of(use.sql(0), use.sql(1), use.sql(2)));
    if (use.size() == 4) {
      // Spark takes a negative length for that of the replacement.
      arguments.add(ifElse(use.argument(3).is("<", 0), literal(0), use.sql(3)));
    }
    Sql isInvalid = use.argument(2).is("<", 1);
    return madeOf(
        use, use.failIf(isInvalid, "Position must be greater than 0", call("overlay", arguments)));
  }

  /** Trino drops all but letters first, and fails for one beyond ASCII. */
  private static Value soundex(Invocation use) {
    use.noteIf(!use.argument(0).isAscii(), Difference.UNICODE_CLASSES);
    return Value.of(call("soundex", regexpReplace(use.sql(0), "[^A-Za-z]", "")), VARCHAR)
        .ascii(true);
  }

  private static Value pad(Invocation use) {
    if (use.type(0) == VARBINARY) {
      throw use.refusal("only text is padded alike");
    }
    Value length = use.argument(1);
    Sql isInvalid = or(length.is("<", 0), length.is(">", Integer.MAX_VALUE), isEmpty(use.sql(2)));
    return madeOf(use, use.failIf(isInvalid, "Invalid length or padding", use.same()));
  }

  /** Trino finds the empty text around every character, and Spark nowhere. */
  private static Value replace(Invocation use) {
    if (use.size() == 2 || use.sql(2).is("")) {
      return madeOf(use, use.same());
    }
    Sql edge = call("array", EMPTY_TEXT);
    Sql characters = call("regexp_extract_all", use.sql(0), literal("(?s)."), literal(0));
    Sql everywhere = call("array_join", call("concat", edge, characters, edge), use.sql(2));
    return madeOf(use, ifElse(isEmpty(use.sql(1)), everywhere, use.same()));
  }

  private static Value reverse(Invocation use) {
    if (use.type(0) == VARBINARY) {
      throw use.refusal("Spark does not reverse binary data");
    }
    return use.argument(0).as(use.same());
  }

  private static Value find(Invocation use) {
    Sql text = use.sql(0);
    Sql sought = use.sql(1);
    Sql first = call("instr", text, sought);
    long instance = use.size() == 2 ? 1 : use.constantNumber(2, "instance");
    if (instance == 1) {
      return Value.ofInt(first, Bounds.LENGTH);
    }
    String known = use.constantText(1, "substring");
    if ((instance != 2 && instance != -1) || known.isEmpty()) {
      throw use.refusal("Spark finds only the first, the second and the last instance");
    }
    Sql after = call("length", call("substring_index", text, sought, literal(-1)));
    Sql last = minus(call("length", text), after);
    long width = known.codePointCount(0, known.length());
    Sql other =
        instance == 2
            ? call("locate", sought, text, plus(first, literal(1)))
            : width == 1 ? last : minus(last, literal(width - 1));
    return Value.ofInt(ifElse(compare(first, "=", 0), literal(0), other), Bounds.LENGTH);
  }

  /** A backslash escapes in Spark, unless another character is named. */
  private static Value like(Invocation use) {
    Sql pattern = use.sql(1);
    if (use.size() == 3) {
      if (use.constantText(2, "escape character").length() != 1) {
        throw use.refusal("its escape is not one character");
      }
      if (!pattern.isConstant()) {
        use.cannotBeTried();
      }
      return Value.of(predicate(use.sql(0), use.name(), pattern, "ESCAPE", use.sql(2)), BOOLEAN);
    }
    return Value.of(comparison(use.sql(0), use.name(), withBackslashesEscaped(pattern)), BOOLEAN);
  }

  private static Sql withBackslashesEscaped(Sql pattern) {
    return pattern
        .constant(String.class)
        .map(text -> literal(text.replace("\\", "\\\\")))
        .orElseGet(() -> call("replace", pattern, literal("\\"), literal("\\\\")));
  }

  private static Value split(Invocation use) {
    List<Sql> arguments = new ArrayList<>(List.of(use.sql(0), asRegex(use.sql(1))));
    Sql isInvalid = isEmpty(use.sql(1));
    if (use.size() == 3) {
      Value limit = use.argument(2);
      arguments.add(limit.sql());
      isInvalid = or(isInvalid, limit.is("<", 1), limit.is(">", Integer.MAX_VALUE));
    }
    Sql result = use.failIf(isInvalid, "Invalid delimiter or limit", call("split", arguments));
    return Value.of(result, new ArrayOf(VARCHAR)).ascii(use.argument(0).isAscii());
  }

  /** Trino gives null for a part that is not there, and Spark the empty text. */
  private static Value splitPart(Invocation use) {
    Value index = use.argument(2);
    Sql position = Coercions.toNearestInt(index.within(Bounds.between(1, index.bounds().max())));
    Sql part =
        ifElse(
            isEmpty(use.sql(1)),
            call("nullif", call("substr", use.sql(0), position, literal(1)), EMPTY_TEXT),
            call("try_element_at", call("split", use.sql(0), asRegex(use.sql(1))), position));
    return madeOf(
        use, use.failIf(index.is("<", 1), "Index must be greater than zero", part.orNull()));
  }

  /** Spark's {@code chr} knows only the first 256 characters. */
  private static Value character(Invocation use) {
    Value code = use.argument(0);
    if (code.bounds().min() >= 0 && code.bounds().max() < 256) {
      return Value.of(use.same(), VARCHAR).ascii(code.bounds().max() <= Ascii.MAX);
    }
    Sql isSurrogate =
        and(code.is(">=", Character.MIN_SURROGATE), code.is("<=", Character.MAX_SURROGATE));
    Sql isInvalid = or(code.is("<", 0), code.is(">", Character.MAX_CODE_POINT), isSurrogate);
    Optional<Long> known = code.sql().constant(Long.class).filter(each -> isInvalid.is(false));
    if (known.isPresent()) {
      return Value.of(Character.toString(known.get().intValue()));
    }
    // The decoder drops one byte order mark, so it is given one.
    Sql digits =
        concat(literal("0000FEFF"), call("lpad", use.callOf("hex"), literal(8), literal("0")));
    Sql decoded = call("decode", call("unhex", digits), literal("UTF-32"));
    return Value.of(use.failIf(isInvalid, "Not a valid Unicode code point", decoded), VARCHAR);
  }

  private static Value codePoint(Invocation use) {
    Sql code = use.failIf(isEmpty(use.sql(0)), "Text must be one character", use.callOf("ascii"));
    return Value.of(code, INTEGER).within(Bounds.between(0, Character.MAX_CODE_POINT).whole());
  }

  private static Value hammingDistance(Invocation use) {
    Sql left = use.variable("a");
    Sql right = use.variable("b");
    Sql differences =
        call(
            "zip_with",
            call("split", use.sql(0), EMPTY_TEXT),
            call("split", use.sql(1), EMPTY_TEXT),
            lambda(List.of(left, right), comparison(left, "<>", right)));
    Sql count = call("cardinality", call("array_remove", differences, FALSE));
    Sql isUneven = comparison(call("length", use.sql(0)), "<>", call("length", use.sql(1)));
    return Value.ofInt(
        use.failIf(isUneven, "The texts must have the same length", count), Bounds.LENGTH);
  }
}
