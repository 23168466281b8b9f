package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.infix;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.EMPTY_TEXT;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.matches;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpExtract;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpReplace;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Precedence;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.Optional;
import java.util.Set;

/** Hashes, encodings, and the bits of integers. */
final class BinaryRules {
  private static final Set<String> DIGESTS = Set.of("md5", "sha1", "sha2");
  private static final String BASE64 = "^(?:[%1$s]{4})*+(?:[%1$s]{2}(?:==)?|[%1$s]{3}=?)?\\z";

  private BinaryRules() {}

  static void addTo(Rules rules) {
    rules.add("to_utf8", use -> bytes(cast(use.sql(0), VARBINARY)));
    rules.add("from_utf8", BinaryRules::fromUtf8);
    rules.add("md5, sha1", use -> bytes(call("unhex", use.same())));
    rules.add("sha256", use -> bytes(call("unhex", call("sha2", use.sql(0), literal(256)))));
    rules.add("sha512", use -> bytes(call("unhex", call("sha2", use.sql(0), literal(512)))));
    rules.add(
        "crc32", use -> Value.of(use.same(), BIGINT).within(Bounds.between(0, 0x1p32).whole()));
    rules.add("to_hex", BinaryRules::toHex);
    rules.add("from_hex", BinaryRules::fromHex);
    rules.add("to_base64, to_base64url", BinaryRules::toBase64);
    rules.add("from_base64, from_base64url", BinaryRules::fromBase64);
    rules.add("to_base", BinaryRules::toBase);
    rules.add("from_base", BinaryRules::fromBase);
    rules.add("to_big_endian_32", use -> toBigEndian(use, INTEGER));
    rules.add("to_big_endian_64", use -> toBigEndian(use, BIGINT));
    rules.add("from_big_endian_32", use -> fromBigEndian(use, INTEGER));
    rules.add("from_big_endian_64", use -> fromBigEndian(use, BIGINT));
    rules.add("bitwise_and", use -> bitwise(use, "&"));
    rules.add("bitwise_or", use -> bitwise(use, "|"));
    rules.add("bitwise_xor", use -> bitwise(use, "^"));
    rules.add(
        "bitwise_not",
        use ->
            Value.of(prefix("~", use.sql(0)), BIGINT, use.argument(0).sparkType())
                .within(Bounds.of(use.type(0))));
    rules.add("bitwise_left_shift", use -> shift(use, "shiftleft"));
    rules.add("bitwise_right_shift", use -> shift(use, "shiftrightunsigned"));
    rules.add("bitwise_right_shift_arithmetic", use -> shift(use, "shiftright"));
    rules.add("bit_count", BinaryRules::bitCount);
  }

  /** Spark's own text of a digest, if this is that text in upper case. */
  static Optional<Sql> lowerCaseDigest(Sql text) {
    return digestIn(text, "upper");
  }

  private static Optional<Sql> digestIn(Sql call, String function) {
    return call.operandsOf(function)
        .map(operands -> operands.get(0))
        .filter(inner -> DIGESTS.stream().anyMatch(name -> inner.operandsOf(name).isPresent()));
  }

  private static Value bytes(Sql sql) {
    return Value.of(sql, VARBINARY);
  }

  private static Value ascii(Sql sql) {
    return Value.of(sql, VARCHAR).ascii(true);
  }

  private static Value fromUtf8(Invocation use) {
    if (use.size() > 1) {
      throw use.refusal("Spark has no choice of a replacement character");
    }
    use.note(Difference.INVALID_UTF8);
    return Value.of(cast(use.sql(0), VARCHAR), VARCHAR);
  }

  private static Value toHex(Invocation use) {
    return ascii(
        digestIn(use.sql(0), "unhex")
            .map(digest -> call("upper", digest))
            .orElseGet(() -> use.callOf("hex")));
  }

  private static Sql asText(Invocation use) {
    return use.type(0) == VARBINARY ? cast(use.sql(0), VARCHAR) : use.sql(0);
  }

  private static Value fromHex(Invocation use) {
    Sql isInvalid = not(matches(asText(use), "^(?:\\p{XDigit}{2})*+\\z"));
    return bytes(use.failIf(isInvalid, "Invalid hex digits", call("unhex", asText(use))));
  }

  /** Spark breaks the text into lines. */
  private static Value toBase64(Invocation use) {
    Sql text = use.callOf("base64");
    return ascii(
        use.name().endsWith("url")
            ? call("translate", text, literal("+/\r\n"), literal("-_"))
            : regexpReplace(text, "\\s", ""));
  }

  /** Spark passes over any character that is not of the alphabet. */
  private static Value fromBase64(Invocation use) {
    boolean isForUrls = use.name().endsWith("url");
    Sql text = asText(use);
    Sql isInvalid = not(matches(text, BASE64.formatted(isForUrls ? "\\w-" : "A-Za-z0-9+/")));
    Sql standard = isForUrls ? call("translate", text, literal("-_"), literal("+/")) : text;
    return bytes(use.failIf(isInvalid, "Invalid base64", call("unbase64", standard)));
  }

  private static int radix(Invocation use) {
    long radix = use.constantNumber(1, "radix");
    if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) {
      throw use.refusal("its radix is not from 2 to 36");
    }
    return (int) radix;
  }

  /** A negative radix has {@code conv} read or write a sign. */
  private static Value toBase(Invocation use) {
    return ascii(
        call("lower", call("conv", cast(use.sql(0), VARCHAR), literal(10), literal(-radix(use)))));
  }

  /** Spark's {@code conv} stops at the first character that is no digit, and knows no overflow. */
  private static Value fromBase(Invocation use) {
    int radix = radix(use);
    use.noteIf(!use.argument(0).isAscii(), Difference.UNICODE_CLASSES);
    char last = Character.forDigit(radix - 1, radix);
    int length =
        Long.toUnsignedString(-1, radix).length()
            - (Integer.bitCount(radix) == 1 && Long.SIZE % Integer.numberOfTrailingZeros(radix) == 0
                ? 0
                : 1);
    use.noteIf(Long.toString(Long.MAX_VALUE, radix).length() > length, Difference.OVERFLOW);
    String digits = (radix <= 10 ? "[0-" : "[0-9a-") + last + "]";
    Sql magnitude =
        regexpExtract(use.sql(0), "(?i)^[+-]?0*(" + digits + "{1," + length + "})\\z", 1);
    Sql number =
        concat(
            regexpExtract(use.sql(0), "^-", 0),
            call("conv", magnitude, literal(radix), literal(10)));
    return Value.of(
        use.failIf(
            compare(magnitude, "=", EMPTY_TEXT),
            "Not a valid number",
            use.failingCast(number, BIGINT)),
        BIGINT);
  }

  private static Value toBigEndian(Invocation use, SqlType type) {
    Sql digits = call("lpad", use.callOf("hex"), literal(16), literal("0"));
    return bytes(call("unhex", type == BIGINT ? digits : call("right", digits, literal(8))));
  }

  private static Value fromBigEndian(Invocation use, SqlType type) {
    Sql number = cast(call("conv", use.callOf("hex"), literal(16), literal(-10)), BIGINT);
    if (type == INTEGER) {
      number =
          cast(call("shiftright", call("shiftleft", number, literal(32)), literal(32)), INTEGER);
    }
    Sql isInvalid = compare(use.callOf("length"), "<>", type.bits() / Byte.SIZE);
    return Value.of(use.failIf(isInvalid, "Wrong number of bytes", number), type);
  }

  /** Spark ranks these between a sum and a comparison, so they get brackets inside either. */
  private static Value bitwise(Invocation use, String operator) {
    SqlType width = Types.common(use.argument(0).sparkType(), use.argument(1).sparkType());
    Bounds bounds =
        use.arguments().stream()
            .map(Value::bounds)
            .filter(mask -> operator.equals("&") && mask.min() >= 0)
            .map(mask -> Bounds.between(0, mask.max()).whole())
            .findFirst()
            .orElse(Bounds.of(width));
    return Value.of(infix(use.sql(0), operator, Precedence.COMPARISON, use.sql(1)), BIGINT, width)
        .within(bounds);
  }

  /** Spark takes the distance modulo the width. Trino does so only for a negative one, by 64. */
  private static Value shift(Invocation use, String function) {
    SqlType type = use.type(0);
    if (type != INTEGER && type != BIGINT) {
      throw use.refusal("Spark shifts only an int or a bigint");
    }
    Value distance = use.argument(1);
    if (type == INTEGER && distance.bounds().min() < 0) {
      Sql reduced =
          ifElse(distance.is("<", 0), call("pmod", distance.sql(), literal(64)), distance.sql());
      distance =
          distance
              .as(reduced)
              .within(Bounds.between(0, Math.max(63, distance.bounds().max())).whole());
    }
    Sql number = Coercions.exactly(use.argument(0)).sql();
    int width = type.bits();
    Sql allOut =
        function.equals("shiftright")
            ? call(function, number, literal(width - 1))
            : times(number, literal(0));
    return Value.of(
        ifElse(distance.is(">=", width), allOut, call(function, number, distance.sql())), type);
  }

  private static Value bitCount(Invocation use) {
    if (use.constantNumber(1, "number of bits") != Long.SIZE) {
      throw use.refusal("Spark counts only 64 bits");
    }
    return Value.ofInt(
        call("bit_count", Coercions.exactly(use.argument(0), BIGINT).sql()),
        Bounds.between(0, Long.SIZE));
  }
}
