package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.in;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Conditions.number;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Conditions.predicate;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.tospark.value.Types.JSON;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.MapOf;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.invocation.Operands;
import dev.icebergudf.cli.translate.tospark.invocation.Rule;
import dev.icebergudf.cli.translate.tospark.invocation.Site;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Comparisons, and the functions of nulls. In Trino a comparison with NaN is false, and in Spark
 * NaN equals itself and is the greatest number.
 */
public final class ComparisonRules {
  private ComparisonRules() {}

  static void addTo(Rules rules) {
    rules.add("=, <>, <, <=, >, >=", use -> condition(compared(use, use.name())));
    rules.addReadingNull("BETWEEN, NOT BETWEEN", ComparisonRules::between);
    rules.addReadingNull("IN, NOT IN", ComparisonRules::inList);
    rules.addReadingNull(
        "IS NULL, IS NOT NULL", use -> condition(predicate(use.sql(0), use.name())));
    rules.addReadingNull(
        "IS DISTINCT FROM, IS NOT DISTINCT FROM",
        use -> {
          Coercions.Mix sides = comparable(use);
          return condition(
              comparison(sides.item(0), use.name(), sides.item(1)).withNullable(false));
        });
    rules.addReadingNull("nullif", ComparisonRules::nullIf);
    rules.add(
        "greatest, least", new Rule(Rule.Kind.EAGER, Operands::values, ComparisonRules::extreme));
    rules.add("fail", use -> Value.of(call("raise_error", use.sql(use.size() - 1)), UNKNOWN));
  }

  /** Notes where Spark's equality of some values is not Trino's. */
  public static void noteEquality(Site site, Value value, List<Value> others) {
    if (value.canBeNan() && others.stream().anyMatch(Value::canBeNan)) {
      site.note(Difference.NAN_ORDER);
    }
    if (Types.isNested(value.type())
        && !others.stream().allMatch(other -> other.type().equals(new ArrayOf(UNKNOWN)))) {
      site.note(Difference.NESTED_NULL);
    }
  }

  private static Value condition(Sql sql) {
    return Value.of(sql, BOOLEAN);
  }

  private static Coercions.Mix comparable(Invocation use) {
    Coercions.Mix mix = Coercions.mix(use.arguments());
    if (mix.shared().type().contains(type -> type instanceof MapOf || type.equals(JSON))) {
      throw use.refusal("Spark does not compare maps or JSON");
    }
    return mix;
  }

  private static Sql compared(Invocation use, String operator) {
    Coercions.Mix sides = comparable(use);
    Value left = use.argument(0);
    Value right = use.argument(1);
    Sql plain = comparison(sides.item(0), operator, sides.item(1));
    if (Types.isNested(sides.shared().type())) {
      noteEquality(use.site(), left, List.of(right));
      return plain;
    }
    if (operator.equals("=") || operator.equals("<>")) {
      if (!left.canBeNan() || !right.canBeNan()) {
        return plain;
      }
      Sql bothAreNan = and(call("isnan", left.sql()), call("isnan", right.sql()));
      return operator.equals("=") ? and(plain, not(bothAreNan)) : or(plain, bothAreNan);
    }
    boolean leftIsGreater = operator.startsWith(">");
    Value greater = leftIsGreater ? left : right;
    Value lesser = leftIsGreater ? right : left;
    if (!greater.canBeNan()) {
      return plain;
    }
    if (greater.sql().form() instanceof Sql.Operation && lesser.bounds().isFinite()) {
      // This form does not repeat the operand. A name is left bare, so that it still prunes.
      Sql least = call("nanvl", greater.sql(), literal(Double.NEGATIVE_INFINITY));
      return leftIsGreater
          ? comparison(least, operator, sides.item(1))
          : comparison(sides.item(0), operator, least);
    }
    return and(plain, or(not(call("isnan", greater.sql())), isNull(lesser.sql())));
  }

  private static Value between(Invocation use) {
    if (use.argument(2).canBeNan() || Types.isNested(use.type(0))) {

      Sql both =
          and(
              compared(use.with(use.argument(0), use.argument(1)), ">="),
              compared(use.with(use.argument(0), use.argument(2)), "<="));
      return condition(use.name().startsWith("NOT") ? not(both) : both);
    }
    // Only a null upper bound lets Spark's true for NaN >= low show.
    use.noteIf(use.argument(0).canBeNan() && use.sql(2).nullable(), Difference.NAN_ORDER);
    Coercions.Mix all = comparable(use);
    return condition(predicate(all.item(0), use.name(), all.item(1), "AND", all.item(2)));
  }

  private static Value inList(Invocation use) {
    noteEquality(use.site(), use.argument(0), use.arguments().subList(1, use.size()));
    List<Sql> items = comparable(use).items();
    return condition(in(items.get(0), use.name(), items.subList(1, items.size())));
  }

  private static Value nullIf(Invocation use) {
    Value first = use.argument(0);
    noteEquality(use.site(), first, List.of(use.argument(1)));
    Coercions.Mix sides = comparable(use);
    Sql result =
        sides.item(0).equals(first.sql())
            ? call("nullif", sides.items())
            : ifElse(comparison(sides.item(0), "=", sides.item(1)), NULL, first.sql());
    boolean dropsZero = number(use.sql(1)).filter(number -> number.signum() == 0).isPresent();
    return first
        .as(result.orNull())
        .within(dropsZero ? first.bounds().withoutZero() : first.bounds());
  }

  /** Spark passes over nulls, and Trino over NaN. */
  private static Value extreme(Invocation use) {
    Coercions.Mix all = comparable(use);
    Value shared = all.shared();
    boolean isGreatest = use.name().equals("greatest");
    use.noteIf(isGreatest && shared.canBeNan(), Difference.NAN_ORDER);
    use.noteIf(Types.isNested(shared.type()), Difference.NESTED_NULL);
    Value result =
        shared.as(
            use.size() == 1
                ? all.item(0)
                : use.nullIfAnyIs(call(use.name(), all.items()).withNullable(false)));
    if (!shared.type().isNumeric() || shared.canBeNan()) {
      return result;
    }
    BinaryOperator<Double> pick = isGreatest ? Math::max : Math::min;
    Bounds picked =
        Bounds.between(
            use.arguments().stream().map(each -> each.bounds().min()).reduce(pick).orElseThrow(),
            use.arguments().stream().map(each -> each.bounds().max()).reduce(pick).orElseThrow());
    return result.within(shared.bounds().isWhole() ? picked.whole() : picked);
  }
}
