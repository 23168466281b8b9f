package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.tospark.invocation.Grouping;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.invocation.Rule;
import dev.icebergudf.cli.translate.tospark.rules.Rules;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Translates a call: of a built-in by its rule, and of the library as a call. */
record CallTranslator(Place place) {
  Value translate() {
    SyntaxNode node = place.node();
    if (node.is("Listagg")) {
      return listagg();
    }
    Name name = new Name(node.child("QualifiedName").orElseThrow().identifiers());
    List<SyntaxNode> arguments = node.children("PositionalArgument", "NamedArgument");
    if (!BuiltIns.has(Dialect.TRINO, name)) {
      return new LibraryCall(place, name, arguments, false).scalar();
    }
    String function = Ascii.toLowerCase(name.last().text());
    return switch (function) {
      case "if" -> ifCall(arguments);
      case "coalesce" -> coalesceCall(arguments);
      case "try" -> {
        place.context().use("try");
        yield place
            .context()
            .expressions()
            .translate(arguments.get(0), place.scope(), OnError.GIVE_NULL);
      }
      default -> builtIn(function, arguments);
    };
  }

  private Value builtIn(String function, List<SyntaxNode> arguments) {
    Rule rule =
        Rules.find(function)
            .orElseThrow(
                () -> place.refusal("Spark has no function that gives the answers of " + function));
    List<Value> values = rule.reader().apply(place.operands(rule.kind(), arguments));
    return place.apply(function, values, grouping(function));
  }

  private Value ifCall(List<SyntaxNode> arguments) {
    place.context().use("if");
    Sql condition = place.context().expressions().tested(place, arguments.get(0)).sql();
    Coercions.Mix results =
        Coercions.mix(
            place.operands(Rule.Kind.STRICT, arguments.subList(1, arguments.size())).values());
    Sql otherwise = arguments.size() == 3 ? results.item(1) : NULL;
    return results
        .shared()
        .as(
            call("IF", condition, results.item(0), otherwise)
                .withNullable(results.item(0).nullable() || otherwise.nullable()));
  }

  private Value coalesceCall(List<SyntaxNode> arguments) {
    place.context().use("coalesce");
    int last = arguments.size() - 1;
    List<Value> values =
        new ArrayList<>(place.operands(Rule.Kind.READS_NULL, arguments.subList(0, last)).values());
    values.add(
        place
            .context()
            .expressions()
            .translate(arguments.get(last), place.scope(), place.onError()));
    Coercions.Mix all = Coercions.mix(values);
    return all.shared()
        .as(
            call("coalesce", all.items())
                .withNullable(all.items().stream().allMatch(Sql::nullable)));
  }

  private Value listagg() {
    SyntaxNode node = place.node();
    if (node.child("ListAggOverflowBehavior").filter(each -> !each.says("ERROR")).isPresent()) {
      throw place.refusal("Spark has no limit at which to truncate");
    }
    Value text = place.operands(Rule.Kind.OVER_ROWS, node.children("Expression")).value(0);
    String separator =
        node.child("BasicStringLiteral", "UnicodeStringLiteral")
            .flatMap(SyntaxNode::string)
            .orElse("");
    return place.apply("listagg", List.of(text, Value.of(separator)), grouping("listagg"));
  }

  private Grouping grouping(String function) {
    SyntaxNode node = place.node();
    Context context = place.context();
    Scope rows = place.scope().ofRows();
    boolean isDistinct =
        node.child("SetQuantifier").filter(each -> each.says("DISTINCT")).isPresent();
    Optional<SyntaxNode> over = node.child("Over");
    if (over.isPresent() && (isDistinct || node.child("Filter").isPresent())) {
      throw place.refusal("Spark has no DISTINCT or FILTER in a window function");
    }
    Ordering ordering = new Ordering(context, rows);
    return new Grouping(
        isDistinct,
        node.child("OrderBy").stream()
            .flatMap(order -> order.rules().stream())
            .map(ordering::key)
            .toList(),
        node.child("Filter")
            .map(
                filter ->
                    context
                        .expressions()
                        .translate(filter.rules().get(0), rows, OnError.RAISE)
                        .sql()),
        node.child("NullTreatment").filter(each -> Syntax.has(each, "IGNORE")).isPresent(),
        over.map(window -> new Ordering(context, place.scope()).over(window, function)));
  }
}
