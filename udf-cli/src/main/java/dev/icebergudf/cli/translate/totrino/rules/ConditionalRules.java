package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.caseOf;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.array;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.fail;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.Facts;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Expressions that choose among values, or raise an error. */
final class ConditionalRules {
  private ConditionalRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("if", "If", ConditionalRules::ifThenElse);
    rules.add("CASE", "CaseWhen", ConditionalRules::caseWhen);
    rules.add("coalesce", "Coalesce", ConditionalRules::firstNotNull);
    rules.rewritten("nvl", "Nvl");
    rules.rewritten("nvl2", "Nvl2");
    rules.rewritten("zeroifnull", "ZeroIfNull");
    rules.rewritten("nullifzero", "NullIfZero");
    rules.add("nullif", "NullIf", ConditionalRules::nullIf);
    rules.add(
        "nanvl",
        "NaNvl",
        call -> ifElse(call("is_nan", call.argument(0)), call.argument(1), call.argument(0)));
    rules.add("greatest", "Greatest", call -> extreme(call, "greatest", "array_max"));
    rules.add("least", "Least", call -> extreme(call, "least", "array_min"));
    rules.add("elt", "Elt", ConditionalRules::elt);
    rules.add("raise_error", "RaiseError", ConditionalRules::raiseError);
  }

  /** States the type that Trino gives to a choice among some results. */
  private static Sql among(List<Sql> results, Sql choice) {
    return choice.typed(Coercions.commonType(results).orElse(UNKNOWN));
  }

  private static Sql ifThenElse(SparkCall call) {
    SparkNode condition = call.child(0);
    Sql test = call.loose(0);
    List<Sql> results =
        Coercions.unify(
            List.of(
                call.loose(call.child(1), call.facts().given(condition)),
                call.loose(call.child(2), call.facts().unless(condition))),
            call.type());
    return among(results, call("IF", test, results.get(0), results.get(1)));
  }

  private static Sql caseWhen(SparkCall call) {
    int branches = call.arity() / 2;
    List<Sql> conditions = new ArrayList<>();
    List<Sql> values = new ArrayList<>();
    Facts facts = call.facts();
    for (int i = 0; i < branches; i++) {
      SparkNode condition = call.child(2 * i);
      conditions.add(call.loose(condition, facts));
      values.add(call.loose(call.child(2 * i + 1), facts.given(condition)));
      facts = facts.unless(condition);
    }
    if (call.arity() % 2 == 1) {
      values.add(call.loose(call.child(2 * branches), facts));
    }
    List<Sql> results = Coercions.unify(values, call.type());
    Optional<Sql> operand =
        call.isWritten("CASE\\b(?!\\s*WHEN\\b)|decode")
            ? commonOperand(conditions)
            : Optional.empty();
    List<When> whens = new ArrayList<>();
    for (int i = 0; i < branches; i++) {
      Sql condition = conditions.get(i);
      whens.add(
          new When(
              operand.isPresent() ? condition.operandsOf("=").orElseThrow().get(1) : condition,
              results.get(i)));
    }
    return among(results, caseOf(operand, whens, results.stream().skip(branches).findFirst()));
  }

  /** Spark has written {@code CASE x WHEN 1} as {@code CASE WHEN x = 1}. */
  private static Optional<Sql> commonOperand(List<Sql> conditions) {
    List<List<Sql>> sides =
        conditions.stream().flatMap(each -> each.operandsOf("=").stream()).toList();
    if (sides.size() < conditions.size()) {
      return Optional.empty();
    }
    Sql first = sides.get(0).get(0);
    boolean isOne =
        sides.stream()
                .map(pair -> pair.get(0))
                .allMatch(each -> each.isSameAs(first) || each.toString().equals(first.toString()))
            && !first.has(Sql.Trait.VOLATILE)
            && sides.stream().map(Coercions::commonType).distinct().count() == 1;
    return isOne ? Optional.of(first) : Optional.empty();
  }

  private static Sql firstNotNull(SparkCall call) {
    List<Sql> values = call.unified(call.node().children());
    return values.size() == 1 ? values.get(0) : among(values, call("coalesce", values));
  }

  /** Spark has written it as {@code IF(value = other, NULL, value)}. */
  private static Sql nullIf(SparkCall call) {
    SparkNode equality = call.child(0).child(0);
    Sql value = call.loose(call.child(0).child(2));
    List<Sql> sides = call.unified(equality.children());
    if (sides.get(0).isSameAs(value)
        && call.type().parts().isEmpty()
        && !equality.children().stream().allMatch(side -> ComparisonRules.mayBeNaN(call, side))) {
      return call("nullif", value, sides.get(1)).typed(value.type());
    }
    call.require(!value.has(Sql.Trait.VOLATILE), "its value would be evaluated twice");
    return ifElse(comparison(sides.get(0), "IS NOT DISTINCT FROM", sides.get(1)), NULL, value);
  }

  /** Spark passes over nulls, where Trino gives null. NaN is the last choice in Trino. */
  private static Sql extreme(SparkCall call, String function, String ofArray) {
    ComparisonRules.requireOrdered(call, call.type());
    List<Sql> values = call.unified(call.node().children());
    Optional<Sql> present = values.stream().filter(each -> !each.nullable()).findFirst();
    Sql result;
    if (present.isPresent()) {
      result = call(function, values.stream().map(each -> coalesce(each, present.get())).toList());
    } else if (values.size() == 2) {
      result = coalesce(call(function, values), values.get(0), values.get(1));
    } else {
      result = call(ofArray, ArrayRules.withoutNulls(call, array(values)));
    }
    Sql anyIsNaN =
        function.equals("least")
            ? FALSE
            : or(
                IntStream.range(0, values.size())
                    .mapToObj(i -> ComparisonRules.isNaN(call, i, values.get(i)))
                    .toList());
    return among(
        values, ifElse(anyIsNaN, Coercions.fit(call("nan").typed(DOUBLE), call.type()), result));
  }

  private static Sql elt(SparkCall call) {
    Sql index = call.loose(0);
    List<When> whens =
        IntStream.range(1, call.arity())
            .mapToObj(i -> new When(literal(i), call.argument(i)))
            .toList();
    Optional<Sql> otherwise =
        Optional.of(onlyIf(isNotNull(index), fail("The index is out of bounds")))
            .filter(each -> call.node().flag("failOnError"));
    return caseOf(Optional.of(index), whens, otherwise).typed(call.type());
  }

  /** Spark has put the message in a map. */
  private static Sql raiseError(SparkCall call) {
    SparkNode details = call.child(1);
    call.require(
        details.is("CreateMap") && details.children().size() == 2, "it takes only a message");
    SparkNode message = details.child(1);
    Sql text = call.argument(message);
    call.require(text.type() == VARCHAR, "its message must be text");
    return call("fail", coalesce(text, literal("null")));
  }
}
