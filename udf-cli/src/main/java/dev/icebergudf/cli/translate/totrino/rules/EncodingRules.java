package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.failIf;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import java.util.Set;

/** Hashes, encodings of bytes and numbers, and URLs. */
final class EncodingRules {
  /** The start of a URL whose path starts with a slash or which has no scheme, up to its path. */
  private static final String BEFORE_PATH = "\\A(?:[^:/?#]+:(?=/)|(?![^:/?#]+:))(?>(?://[^/?#]*)?)";

  private static final String AUTHORITY = "\\A(?:[^:/?#]+:)?//";

  private EncodingRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("md5", "Md5", call -> digest(call, "md5"));
    rules.add("sha1", "Sha1", call -> digest(call, "sha1"));
    rules.add("sha2", "Sha2", EncodingRules::sha2);
    rules.same("crc32", "Crc32");
    rules.add("hex", "Hex", EncodingRules::hex);
    rules.add("unhex", "Unhex", EncodingRules::unhex);
    rules.add("bin", "Bin", EncodingRules::binaryDigits);
    rules.add("conv", "Conv", EncodingRules::changeBase);
    rules.add("base64", "Base64", EncodingRules::base64);
    rules.add("unbase64", "UnBase64", EncodingRules::unbase64);
    rules.add("encode", "Encode", call -> inUtf8(call, call("to_utf8", call.argument(0))));
    rules.rewritten("decode", "Decode");
    rules.add("decode", "StringDecode", EncodingRules::decode);
    rules.add("to_binary", "ToBinary", EncodingRules::toBinary);
    rules.same("url_encode", "UrlEncode");
    rules.add("url_decode", "UrlDecode", EncodingRules::urlDecode);
    rules.rewritten("try_url_decode", "TryUrlDecode");
    rules.add("parse_url", "ParseUrl", EncodingRules::parseUrl);
    rules.rewritten("try_parse_url", "TryParseUrl");
  }

  /** An operand that is text or binary, as binary. */
  static Sql bytes(SparkCall call, int index) {
    return call.typeOf(index) == VARCHAR
        ? call("to_utf8", call.argument(index))
        : call.argument(index);
  }

  private static Sql digest(SparkCall call, String function) {
    return call("lower", call("to_hex", call(function, call.argument(0))));
  }

  private static Sql sha2(SparkCall call) {
    int bits = call.integer(1, "number of bits");
    call.require(
        bits == 0 || bits == 256 || bits == 512, "Trino has SHA-2 only with 256 and 512 bits");
    return digest(call, bits == 512 ? "sha512" : "sha256");
  }

  private static Sql hex(SparkCall call) {
    if (call.typeOf(0) != BIGINT) {
      return call("to_hex", bytes(call, 0));
    }
    return call.bounds(0).min() >= 0
        ? call("upper", call("to_base", call.loose(0), literal(16)))
        : call(
            "regexp_replace",
            call("to_hex", call("to_big_endian_64", call.loose(0))),
            literal("^0+(?=.)"));
  }

  private static Sql unhex(SparkCall call) {
    Sql bytes = fromHex(call.argument(0));
    return call.node().flag("failOnError") ? bytes : call.attempt(bytes);
  }

  /** Spark puts a zero before an odd number of digits. */
  private static Sql fromHex(Sql digits) {
    return call(
        "from_hex",
        ifElse(
            compare(modulo(call("length", digits), literal(2)), "=", 1),
            concat(literal("0"), digits),
            digits));
  }

  /** Spark writes a negative number in two's complement. */
  private static Sql binaryDigits(SparkCall call) {
    Sql value = call.loose(0);
    Sql lowBits = call("to_base", call("bitwise_and", value, literal(Long.MAX_VALUE)), literal(2));
    Sql negative =
        concat(literal("1"), call("lpad", lowBits, literal(Long.SIZE - 1), literal("0")));
    return ifElse(
        call.bounds(0).min() >= 0 ? FALSE : compare(value, "<", 0),
        negative,
        call("to_base", value, literal(2)));
  }

  /** Spark reads as many digits as it can, as an unsigned number. Trino has only signed ones. */
  private static Sql changeBase(SparkCall call) {
    int from = call.integer(1, "base");
    int to = call.integer(2, "base");
    call.require(
        Math.min(from, to) >= Character.MIN_RADIX && Math.max(from, to) <= Character.MAX_RADIX,
        "its bases are not between 2 and 36");
    call.note(Difference.OVERFLOW);
    char last = Character.forDigit(from - 1, from);
    String digits = from <= 10 ? "0-" + last : "0-9a-" + last + "A-" + Character.toUpperCase(last);
    Sql text = call("nullif", call("trim", call.argument(0), literal(" ")), literal(""));
    Sql number =
        call(
            "from_base",
            concat(literal("0"), call("regexp_extract", text, literal("\\A-?[" + digits + "]*"))),
            literal(from));
    return to == 10 ? cast(number, VARCHAR) : call("upper", call("to_base", number, literal(to)));
  }

  /** Spark breaks the text into lines, as MIME does. */
  private static Sql base64(SparkCall call) {
    return call(
        "regexp_replace",
        call("to_base64", call.argument(0)),
        literal("(.{76})(?=.)"),
        literal("$1\r\n"));
  }

  /** Spark passes over any character that is no part of the encoding. */
  private static Sql unbase64(SparkCall call) {
    return call(
        "from_base64", call("regexp_replace", call.argument(0), literal("[^A-Za-z0-9+/=]")));
  }

  private static Sql inUtf8(SparkCall call, Sql result) {
    call.require(
        call.text(1, "character set").equalsIgnoreCase("UTF-8"),
        "Trino has no character set but UTF-8");
    return result;
  }

  private static Sql decode(SparkCall call) {
    Sql bytes = call.argument(0);
    Sql text = call("from_utf8", bytes);
    return inUtf8(
        call, failIf(compare(call("to_utf8", text), "<>", bytes), "The bytes are not UTF-8", text));
  }

  private static Sql toBinary(SparkCall call) {
    String format = call.arity() == 1 ? "hex" : Ascii.toLowerCase(call.text(1, "format"));
    call.require(
        Set.of("hex", "utf-8", "utf8").contains(format), "there is a rule only for hex and utf-8");
    return format.equals("hex") ? fromHex(call.argument(0)) : call("to_utf8", call.argument(0));
  }

  private static Sql urlDecode(SparkCall call) {
    Sql text = call("url_decode", call.argument(0));
    return call.node().flag("failOnError") ? text : call.attempt(text);
  }

  /** Both engines check a URL with Java's URI. Trino then decodes its parts, and Spark does not. */
  private static Sql parseUrl(SparkCall call) {
    Sql url = call.argument(0);
    String name = call.text(1, "part");
    Sql host = call("nullif", call("url_extract_host", url), literal(""));
    Sql part =
        switch (name) {
          case "HOST" -> host;
          case "PROTOCOL" -> call("nullif", call("url_extract_protocol", url), literal(""));
          case "PATH" -> match(url, BEFORE_PATH + "([^?#]*)");
          case "QUERY" -> match(url, BEFORE_PATH + "[^?#]*\\?([^#]*)");
          case "FILE" -> match(url, BEFORE_PATH + "([^#]*)");
          case "REF" -> match(url, "#(.*)");
          case "AUTHORITY" -> match(url, AUTHORITY + "([^/?#]+)");
          case "USERINFO" ->
              onlyIf(isNotNull(host.orNull()), match(url, AUTHORITY + "([^/?#@]*)@"));
          default -> throw call.refusal("a URL has no part " + name);
        };
    if (call.arity() == 3) {
      String key = call.text(2, "key");
      call.require(
          name.equals("QUERY") && key.matches("[\\w-]+"),
          "Spark reads its key as a regular expression");
      part = match(part, "(?:\\A|&)" + key + "=([^&]*)");
    }
    Sql protocol = call("url_extract_protocol", url).orNull();
    if (call.node().flag("failOnError")) {
      return failIf(and(isNull(protocol), isNotNull(url)), "The URL is invalid", part);
    }
    return name.equals("HOST") || name.equals("PROTOCOL")
        ? part
        : onlyIf(isNotNull(protocol), part);
  }

  private static Sql match(Sql text, String regex) {
    return call("regexp_extract", text, literal(regex), literal(1));
  }
}
