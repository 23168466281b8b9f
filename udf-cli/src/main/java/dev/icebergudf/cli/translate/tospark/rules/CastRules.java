package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.field;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UUID;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.matches;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpExtract;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.struct;
import static dev.icebergudf.cli.translate.tospark.value.Types.JSON;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.Decimal;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Explicit casts. The second argument is a null of the type to cast to, and a third is the length
 * of a {@code varchar(n)}.
 */
final class CastRules {
  /** Spark takes these words in any letter case, and {@code inf} too. */
  private static final String LAX_WORD = "(?!Infinity|NaN)(?i)(inf|nan)";

  /** How Trino writes a double. */
  private static final String SCIENTIFIC = "0.0###################E0";

  private static final String UUID_TEXT = "^\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\z";

  private CastRules() {}

  static void addTo(Rules rules) {
    rules.add("CAST", CastRules::explicit);
    rules.add("TRY_CAST", use -> explicit(use.with(OnError.GIVE_NULL)));
    rules.add("date", use -> convert(use, use.argument(0), DATE));
  }

  private static Value explicit(Invocation use) {
    Value source = use.argument(0);
    Value result = convert(use, source, use.type(1));
    if (use.size() == 3) {
      Sql isLong = compare(call("length", result.sql()), ">", use.sql(2));
      return result.as(
          source.type() == VARCHAR
              ? call("left", result.sql(), use.sql(2))
              : use.with(source).failIf(isLong, "Value is too long for its type", result.sql()));
    }
    // A cast that has nothing to do in Spark stays, so that the text does.
    return result.sql().layout().equals(source.sql().layout()) && source.type().isNumeric()
        ? result.as(cast(source.sql(), result.sparkType()))
        : result;
  }

  /** Casts any value as Trino does. */
  static Value convert(Invocation outer, Value value, SqlType type) {
    Invocation use = outer.with(value);
    SqlType from = value.type();
    if (from == UNKNOWN || value.sql().isNullLiteral()) {
      return Value.of(cast(NULL, Types.inSpark(type)), type);
    }
    if (from.equals(type)) {
      return Coercions.exactly(value);
    }
    if (from.equals(JSON) || type.equals(JSON)) {
      return JsonRules.convert(use, type);
    }
    if (Types.isNested(from) && Types.isNested(type)) {
      return nested(use, type).withTimesOf(List.of(value));
    }
    if (type == VARCHAR) {
      return Value.of(toText(use), VARCHAR).ascii(true);
    }
    if (type == DATE || type instanceof Timestamp) {
      return from == VARCHAR ? DateTextRules.fromText(use, type) : DateRules.convert(use, type);
    }
    if (from == VARCHAR) {
      return Value.of(fromText(use, type), type);
    }
    if ((from.isNumeric() || from == BOOLEAN) && (type.isNumeric() || type == BOOLEAN)) {
      return toNumber(use, type);
    }
    throw unsupported(use, type);
  }

  static UntranslatableException unsupported(Invocation use, SqlType type) {
    return use.refusal(
        "Spark has no such cast from %s to %s"
            .formatted(use.type(0).spell(Dialect.TRINO), type.spell(Dialect.TRINO)));
  }

  /** Trino rounds where Spark truncates. */
  private static Value toNumber(Invocation use, SqlType type) {
    Value value = use.argument(0);
    Sql number = value.sql();
    Bounds bounds = value.type() == BOOLEAN ? Bounds.between(0, 1).whole() : value.bounds();
    if (type == BOOLEAN || type.isFloating()) {
      boolean isExact = type == DOUBLE || (bounds.isWhole() && bounds.isWithin(Float.MAX_VALUE));
      return Value.of(cast(number, type), type).within(isExact ? bounds : Bounds.ANY);
    }
    Sql isInvalid = FALSE;
    boolean fits;
    if (type instanceof Decimal decimal) {
      boolean isExact = !value.type().isFloating() && value.type() != BOOLEAN;
      fits =
          bounds.isWithin(Math.pow(10, decimal.integerDigits() - 1))
              || (isExact && Types.common(value.type(), type).equals(type));
      // Spark makes NaN and infinity null, which is what a TRY wants.
      isInvalid = use.onError() == OnError.RAISE ? MathRules.isNotFinite(value) : FALSE;
      bounds = bounds.isWhole() ? bounds : Bounds.of(type);
    } else {
      number = bounds.isWhole() ? number : call("round", number);
      bounds = bounds.whole();
      fits =
          bounds.fits(type)
              || (value.type().isIntegral() && Types.common(value.type(), type) == type);
      if (type == BIGINT && value.type().isFloating() && bounds.holds(0x1p63)) {
        // Spark takes 2^63 for the largest bigint.
        isInvalid = comparison(value.sql(), "=", call("pow", literal(2), literal(63)));
      }
    }
    Sql result = fits ? cast(number, type) : use.failingCast(number, type);
    return Value.of(use.failIf(isInvalid, "Number is out of range", result), type)
        .within(bounds.limitedTo(type));
  }

  private static Sql toText(Invocation use) {
    Value value = use.argument(0);
    SqlType from = value.type();
    if (from == DATE || from instanceof Timestamp) {
      return DateTextRules.toText(use, value);
    }
    if (from == DOUBLE) {
      use.note(Difference.DOUBLE_TEXT);
      Sql isZero = value.is("=", 0);
      Sql digits = call("format_number", value.sql(), literal(SCIENTIFIC));
      return choose(
          List.of(
              new When(isZero, call("replace", digits, literal(".0"))),
              new When(MathRules.isNotFinite(value), cast(value.sql(), VARCHAR))),
          digits);
    }
    if (from.isIntegral() || from instanceof Decimal || from == BOOLEAN || from == UUID) {
      return cast(value.sql(), VARCHAR);
    }
    throw unsupported(use, VARCHAR);
  }

  private static Sql fromText(Invocation use, SqlType type) {
    Value value = use.argument(0);
    Sql text = value.sql();
    boolean isPlainNumber =
        text.constant(String.class).filter(each -> each.matches("[-+.0-9eE]+")).isPresent();
    if (type.isIntegral()) {
      // Trino reads the digits of any script.
      use.noteIf(!value.isAscii(), Difference.UNICODE_CLASSES);
      return use.failingCast(text, type);
    }
    if (type instanceof Decimal) {
      // Spark would trim blanks.
      return use.failingCast(
          isPlainNumber ? text : regexpExtract(text, "^[^\\x00- ]+\\z", 0), type);
    }
    if (type.isFloating()) {
      Sql isLax = isPlainNumber ? FALSE : matches(text, LAX_WORD);
      return use.failIf(isLax, "Text is not a number", use.failingCast(text, type));
    }
    if (type == BOOLEAN) {
      Sql word = regexpExtract(text, "(?i)^(true|false|[tf01])\\z", 0);
      return use.failingCast(word, BOOLEAN);
    }
    if (type == UUID) {
      return use.failIf(not(matches(text, UUID_TEXT)), "Text is not a UUID", call("lower", text));
    }
    if (type == VARBINARY) {
      return cast(text, VARBINARY);
    }
    throw unsupported(use, type);
  }

  private static Value nested(Invocation use, SqlType type) {
    Value value = use.argument(0);
    SqlType inSpark = Types.inSpark(type);
    Optional<List<Sql>> written =
        type instanceof RowOf ? value.sql().operandsOf("named_struct") : Optional.empty();
    // One part that fails makes all of it null in Trino, and only that part in Spark.
    Invocation inner = use.with(use.onError().whereNullIsRead());
    List<Sql> parts = new ArrayList<>();
    List<Sql> converted = new ArrayList<>();
    for (int i = 0; i < type.parts().size(); i++) {
      Sql part = written.isPresent() ? written.get().get(2 * i + 1) : partOf(use, i);
      Value before = value.part(i, part);
      parts.add(before.sql());
      converted.add(convert(inner, before, type.parts().get(i)).sql());
    }
    boolean isPlain =
        Streams.zip(parts.stream(), converted.stream(), CastRules::isPlain)
            .allMatch(Boolean::booleanValue);
    if (inSpark instanceof RowOf row && (written.isPresent() || !isPlain)) {
      return Value.of(use.nullIfAnyIs(struct(row.names(), converted)), type);
    }
    if (isPlain) {
      return Value.of(cast(value.sql(), inSpark), type);
    }
    Sql result = value.sql();
    if (type instanceof ArrayOf) {
      return Value.of(call("transform", result, lambda(parts, converted.get(0))), type);
    }
    for (int i = 0; i < 2; i++) {
      if (!converted.get(i).layout().equals(parts.get(i).layout())) {
        String function = i == 0 ? "transform_keys" : "transform_values";
        result = call(function, result, lambda(parts, converted.get(i)));
      }
    }
    return Value.of(result, type);
  }

  private static Sql partOf(Invocation use, int position) {
    if (use.argument(0).sparkType() instanceof RowOf row) {
      return field(use.sql(0), row.names().get(position));
    }
    return use.variable(use.type(0) instanceof ArrayOf ? "x" : position == 0 ? "k" : "x");
  }

  /** Whether a part is converted by no more than Spark's own cast. */
  private static boolean isPlain(Sql part, Sql converted) {
    Sql operand = converted.operandsOf("CAST").map(each -> each.get(0)).orElse(converted);
    return operand.layout().equals(part.layout()) || operand.isNullLiteral();
  }
}
