package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.Expressions.tryCast;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.fail;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.orElse;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Spark's casts from text. Each engine takes some forms that the other does not. */
public final class TextParsing {
  /** What Spark trims before it reads a value. */
  private static final String BLANKS = "[\\x00-\\x20\\x7f]*";

  private static final String DAY = "([+-]?\\d{4,7})(?:-(\\d\\d?)(?:-(\\d\\d?)%s)?)?";
  private static final String CLOCK =
      "(?:[ T](\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{0,6})\\d*)? *(Z|UTC|[+-]\\d\\d:\\d\\d|[A-Z]\\w+/[\\w/-]+)?)?)?)?";

  private final SparkCall call;
  private final Mode mode;

  public TextParsing(SparkCall call, Mode mode) {
    this.call = call;
    this.mode = mode;
  }

  /** Gives a value of the type, or a local time that stands loosely for an instant. */
  public Sql parse(Sql text, SqlType to) {
    if (to == VARBINARY) {
      return call("to_utf8", text).typed(to);
    }
    Optional<Sql> plain =
        text.constant(String.class).flatMap(constant -> plain(text, constant, to));
    if (plain.isPresent()) {
      return plain.get();
    }
    Sql value = valueOrNull(text, to).typed(to);
    return mode == Mode.ANSI
        ? orElse(value, fail("Cannot cast the text to " + to.spell(Dialect.SPARK)), text)
        : value;
  }

  /** A literal in a form that both engines read alike needs no pattern. */
  private Optional<Sql> plain(Sql text, String constant, SqlType to) {
    String form = "(?!)";
    if (to.isNumeric()) {
      form =
          to.isIntegral()
              ? "-?\\d+"
              : to.isFloating() ? "-?\\d+(\\.\\d+)?|NaN|-?Infinity" : "-?\\d+(\\.\\d+)?";
    } else if (to == DATE || to instanceof SqlType.Timestamp) {
      form = "\\d{4}-\\d\\d-\\d\\d" + (to == DATE ? "" : "( \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?)?");
    }
    SqlType local = to instanceof SqlType.Timestamp ? TIMESTAMP : to;
    return constant.matches(form)
        ? Optional.of(mode == Mode.ANSI ? cast(text, local) : tryCast(text, local))
        : Optional.empty();
  }

  private Sql valueOrNull(Sql text, SqlType to) {
    if (to.isIntegral()) {
      return wholeNumber(text, to);
    }
    if (to.isFloating()) {
      return coalesce(tryCast(text, to), specialNumber(text, to));
    }
    if (to instanceof SqlType.Decimal) {
      return tryCast(
          call("regexp_replace", text, literal("\\A[\\x00-\\x20]+|[\\x00-\\x20]+\\z")), to);
    }
    if (to == BOOLEAN) {
      return choose(
          List.of(
              new When(matches(text, "(?i:t|true|y|yes|1)"), TRUE),
              new When(matches(text, "(?i:f|false|n|no|0)"), FALSE)),
          NULL);
    }
    if (to == DATE) {
      return tryCast(rewrite(text, DAY.formatted("(?:[ T](?s:.*))?"), this::day), to);
    }
    call.require(
        to instanceof SqlType.Timestamp,
        "there is no rule for a cast from text to " + to.spell(Dialect.SPARK));
    return timestamp(text, to.equals(TIMESTAMPTZ));
  }

  /** Trino also takes the digits of other scripts. Outside ANSI mode, Spark drops a fraction. */
  private Sql wholeNumber(Sql text, SqlType to) {
    String form = "([+-]?[0-9]+)" + (mode == Mode.LEGACY ? "(?:\\.[0-9]*)?" : "");
    Sql value = tryCast(call("regexp_extract", text, whole(form), literal(1)), to);
    return mode == Mode.LEGACY
        ? coalesce(value, onlyIf(matches(text, "[+-]?\\.[0-9]*"), Coercions.fit(literal(0), to)))
        : value;
  }

  private Sql specialNumber(Sql text, SqlType to) {
    Sql infinity = call("infinity").typed(DOUBLE);
    Sql word = call("lower", call("trim", text));
    Sql special =
        choose(
            List.of(
                new When(call("regexp_like", word, literal("^\\+?inf(inity)?$")), infinity),
                new When(
                    call("regexp_like", word, literal("^-inf(inity)?$")), prefix("-", infinity)),
                new When(compare(word, "=", literal("nan")), call("nan"))),
            NULL);
    return Coercions.fit(special.typed(DOUBLE), to);
  }

  private Sql timestamp(Sql text, boolean zoned) {
    call.note(Difference.TIMESTAMP_TEXT);
    Sql normal =
        rewrite(
            text,
            DAY.formatted(CLOCK),
            match -> {
              Sql clock =
                  call(
                      "concat_ws",
                      literal(":"),
                      group(match, 4, "0"),
                      group(match, 5, "0"),
                      group(match, 6, "0"));
              Sql time =
                  concat(
                      concat(clock, literal(".")),
                      call("rpad", group(match, 7, ""), literal(6), literal("0")));
              List<Sql> parts = new ArrayList<>(List.of(literal(" "), day(match), time));
              if (zoned) {
                parts.add(subscript(match, literal(8)));
              }
              return call("concat_ws", parts);
            });
    if (!zoned) {
      return tryCast(normal, TIMESTAMP);
    }
    Instants.noteRepeatedHour(call);
    return Instants.inSessionZone(tryCast(normal, TIMESTAMPTZ));
  }

  private Sql day(Sql match) {
    return call(
        "concat_ws",
        literal("-"),
        group(match, 1, "none"),
        group(match, 2, "1"),
        group(match, 3, "1"));
  }

  private static Sql group(Sql match, int number, String fallback) {
    return coalesce(subscript(match, literal(number)), literal(fallback));
  }

  /** The normal form of a text that matches, and for any other a text that is no date. */
  private Sql rewrite(Sql text, String form, UnaryOperator<Sql> normal) {
    Sql pattern = literal("\\A(?:" + BLANKS + form + BLANKS + "|(?s:.+))\\z");
    return call(
        "regexp_replace", text, pattern, call.lambda("m", new SqlType.ArrayOf(VARCHAR), normal));
  }

  private static Sql matches(Sql text, String form) {
    return call("regexp_like", text, whole(form));
  }

  private static Sql whole(String form) {
    return literal("\\A" + BLANKS + form + BLANKS + "\\z");
  }
}
