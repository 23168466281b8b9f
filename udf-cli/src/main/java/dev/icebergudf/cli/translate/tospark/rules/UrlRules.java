package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.tryCast;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.EMPTY_TEXT;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.matches;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpExtract;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpReplace;

import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Value;

/**
 * URLs. Both engines read one with {@code java.net.URI}. Where that fails, Trino gives null and
 * Spark an error, and Spark 3.5 has no {@code try_parse_url}. So a URL is checked first.
 */
final class UrlRules {
  private static final String BAD_ESCAPE = "%(?!\\p{XDigit}{2})";
  private static final String GROUPS = "(?:\\p{XDigit}{1,4}(?::\\p{XDigit}{1,4}){0,7})?";
  private static final String IPV6 =
      "\\[(?=[^]]*::|(?:\\w+:){7})" + GROUPS + "(?:::" + GROUPS + ")?(?:\\.\\d{1,3}){0,3}]";

  /** What {@code java.net.URI} takes. */
  private static final String VALID =
      "(?s)^(?!.*(?:[\\p{Cc}\\p{Z}\"<>\\\\^`{|}]|"
          + BAD_ESCAPE
          + "|#.*#))"
          // An opaque URI, such as a mail address, has no further structure.
          + "(?:[A-Za-z][A-Za-z0-9+.-]*:(?:[^/#].*\\z|(?=/))|(?![^/?#]*:))"
          + "(?!//\\z)(?://(?:[^/?#@\\[\\]]*@)?"
          + IPV6
          + "(?::\\d{0,9})?(?![^/?#]))?[^?#\\[\\]]*(?:[?#]|\\z)";

  private UrlRules() {}

  static void addTo(Rules rules) {
    rules.add("url_extract_protocol", use -> text(use, part(use, "PROTOCOL")));
    rules.add("url_extract_host", use -> text(use, part(use, "HOST")));
    rules.add("url_extract_path", use -> text(use, decoded(part(use, "PATH"))));
    rules.add("url_extract_query", use -> text(use, decoded(part(use, "QUERY"))));
    rules.add("url_extract_fragment", use -> text(use, decoded(part(use, "REF"))));
    rules.add("url_extract_port", UrlRules::port);
    rules.add("url_extract_parameter", UrlRules::parameter);
    rules.add("url_encode", use -> Value.of(use.same(), VARCHAR).ascii(true));
    rules.add(
        "url_decode",
        use ->
            Value.of(
                use.isTried()
                    ? ifElse(matches(use.sql(0), BAD_ESCAPE), NULL, use.same())
                    : use.same(),
                VARCHAR));
  }

  private static Sql part(Invocation use, String part) {
    return call("parse_url", use.sql(0), literal(part)).orNull();
  }

  private static Sql ifValid(Invocation use, Sql result) {
    return ifElse(matches(use.sql(0), VALID), result, NULL);
  }

  /** Trino gives the empty text for a part that is missing. */
  private static Value text(Invocation use, Sql part) {
    return Value.of(ifValid(use, coalesce(part, EMPTY_TEXT)), VARCHAR);
  }

  /** Trino decodes the escapes of a part, and leaves a plus as it is. */
  private static Sql decoded(Sql part) {
    return call("url_decode", call("replace", part, literal("+"), literal("%2B")));
  }

  private static Value port(Invocation use) {
    Sql digits = tryCast(regexpExtract(part(use, "AUTHORITY"), ":(\\d+)\\z", 1), BIGINT);
    return Value.of(ifValid(use, ifElse(isNotNull(part(use, "HOST")), digits, NULL)), BIGINT);
  }

  /** Trino also finds a name that has no equals sign. */
  private static Value parameter(Invocation use) {
    Sql pair = use.variable("x");
    Sql isSought =
        comparison(call("substring_index", pair, literal("="), literal(1)), "=", use.sql(1));
    Sql found =
        call("filter", call("split", part(use, "QUERY"), literal("&")), lambda(pair, isSought));
    Sql value = regexpReplace(call("try_element_at", found, literal(1)), "^[^=]*=?", "");
    return Value.of(ifValid(use, call("url_decode", value)), VARCHAR);
  }
}
