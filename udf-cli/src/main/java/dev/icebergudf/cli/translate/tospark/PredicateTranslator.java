package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.predicate;
import static dev.icebergudf.cli.translate.sql.Expressions.subquery;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;

import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.tospark.rules.ComparisonRules;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.stream.Stream;

/** Translates a value and the test that follows it, such as {@code x BETWEEN 1 AND 2}. */
record PredicateTranslator(Place place) {
  Value translate() {
    SyntaxNode subject = place.node().rules().get(0);
    SyntaxNode test = place.node().rules().get(1);
    String not = Syntax.has(test, "NOT") ? "NOT " : "";
    List<SyntaxNode> operands =
        Stream.concat(Stream.of(subject), test.rules().stream())
            .filter(each -> !each.is("ComparisonOperator"))
            .toList();
    return switch (test.kind()) {
      case "Comparison" -> compare(operator(test), operands);
      case "NullPredicate", "DistinctFrom" -> place.applyTo(Syntax.keywords(test), operands);
      case "Like" -> place.applyTo(not + "LIKE", operands);
      case "InList" -> compare(not + "IN", operands);
      case "Between" -> {
        if (Syntax.has(test, "SYMMETRIC")) {
          throw Context.noRule(place.node());
        }
        yield compare(not + "BETWEEN", operands);
      }
      case "BooleanTest" -> {
        place.context().use("IS TRUE");
        Sql value = place.context().expressions().tested(place, subject).sql();
        yield Value.of(predicate(value, Syntax.keywords(test)), BOOLEAN);
      }
      case "InSubquery" -> inQuery(subject, not + "IN", test.rules().get(0));
      case "QuantifiedComparison" -> {
        boolean isAll = test.rules().get(1).says("ALL");
        if (!operator(test).equals(isAll ? "<>" : "=")) {
          throw place.refusal("Spark compares with a query only by IN");
        }
        yield inQuery(subject, isAll ? "NOT IN" : "IN", test.rules().get(2));
      }
      default -> throw Context.noRule(place.node());
    };
  }

  private Value compare(String operator, List<SyntaxNode> operands) {
    return PeriodFilter.rewrite(place, operator, operands)
        .map(range -> Value.of(range, BOOLEAN))
        .orElseGet(() -> place.applyTo(operator, operands));
  }

  private static String operator(SyntaxNode test) {
    return test.rules().get(0).text().replace("!=", "<>");
  }

  private Value inQuery(SyntaxNode subject, String operator, SyntaxNode query) {
    Context context = place.context();
    context.use("IN subquery");
    Value value = context.expressions().tested(place, subject);
    Relation rows = context.queries().subquery(query, place.scope());
    if (rows.columns().size() != 1) {
      throw place.refusal("the engines compare rows that hold a null differently");
    }
    Value column = rows.columns().get(0).value();
    ComparisonRules.noteEquality(place, value, List.of(column));
    Coercions.Mix sides = Coercions.mix(List.of(value, column));
    if (!sides.item(1).equals(column.sql())) {
      throw place.refusal("the column of its query needs a cast");
    }
    return Value.of(comparison(sides.item(0), operator, subquery(rows.layout())), BOOLEAN);
  }
}
