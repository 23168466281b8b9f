package dev.icebergudf.cli.translate.totrino.query;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.array;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.ExpressionTranslator;
import dev.icebergudf.cli.translate.totrino.expression.SourceBody;
import dev.icebergudf.cli.translate.totrino.expression.SparkTypes;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Translates Spark's generators to UNNEST, and calls of the library's table functions to TABLE. */
final class Generators {
  /**
   * The rows of a generator.
   *
   * @param types those of its columns in Trino's order, where a position comes last
   */
  private record Rows(Layout layout, List<SqlType> types, boolean hasPosition) {}

  private Generators() {}

  /** Whether a plan is one generator with no input, whose columns may be picked and renamed. */
  static boolean isAlone(SparkNode plan) {
    if (plan.is("Project")) {
      return plan.nodes("projectList").stream()
              .allMatch(item -> source(item).is("AttributeReference"))
          && plan.nodes("projectList").size()
              == Set.copyOf(Plans.reads(plan.nodes("projectList"))).size()
          && isAlone(plan.child(0));
    }
    return plan.is("Generate") && !plan.flag("outer") && plan.child(0).is("OneRowRelation");
  }

  private static SparkNode source(SparkNode item) {
    return item.is("Alias") ? item.child(0) : item;
  }

  /** Takes a plan that {@link #isAlone}. */
  static Select alone(QueryBlock block, SparkNode plan, String alias) {
    // For each of the generator's columns, the attribute under which the plan gives it.
    Map<Long, SparkNode> renamed = new HashMap<>();
    Plans.output(plan).forEach(attribute -> renamed.put(attribute.number("exprId"), attribute));
    SparkNode generate = plan;
    for (; generate.is("Project"); generate = generate.child(0)) {
      for (SparkNode item : generate.nodes("projectList")) {
        Optional.ofNullable(renamed.get(item.number("exprId")))
            .ifPresent(attribute -> renamed.put(source(item).number("exprId"), attribute));
      }
    }
    List<SparkNode> attributes =
        generate.nodes("generatorOutput").stream()
            .map(each -> renamed.getOrDefault(each.number("exprId"), each))
            .toList();
    Select select = new Select();
    select.from = relation(block, select, generate.node("generator"), alias, attributes);
    return select;
  }

  static Select build(QueryBlock block, SparkNode generate) {
    String alias =
        generate.find("qualifier", String.class).orElseGet(block.queries().names()::newRelation);
    if (isAlone(generate)) {
      return alone(block, generate, alias);
    }
    SparkNode generator = generate.node("generator");
    Select select =
        block.input(
            generate,
            List.of(generator),
            input ->
                input.from != null
                    && input.isOpen()
                    && !input.isGrouped
                    && !input.hasWindow
                    && input.orderBy.isEmpty()
                    && (input.isRelation() || !mayHideAName(block, input, generate)));
    Layout relation = relation(block, select, generator, alias, generate.nodes("generatorOutput"));
    Joins.append(select, generate.flag("outer") ? "LEFT JOIN" : "JOIN", relation, Optional.empty());
    return select;
  }

  /** Whether a generated column has a name that expressions of the input may already use. */
  private static boolean mayHideAName(QueryBlock block, Select input, SparkNode generate) {
    List<Parameter> parameters = block.queries().body().original().overload().parameters();
    return input.computed.values().stream().anyMatch(value -> value.has(Sql.Trait.VOLATILE))
        || generate.nodes("generatorOutput").stream()
            .map(attribute -> attribute.text("name"))
            .anyMatch(
                name ->
                    block.scope(input).hides(name)
                        || parameters.stream()
                            .anyMatch(each -> each.name().equalsIgnoreCase(name)));
  }

  /** The generator as a relation. Its columns are added to the query. */
  private static Layout relation(
      QueryBlock block,
      Select select,
      SparkNode generator,
      String alias,
      List<SparkNode> attributes) {
    Rows rows = rows(block, block.scope(select).expressions(), generator, attributes);
    List<SparkNode> ordered = new ArrayList<>(attributes);
    if (rows.hasPosition()) {
      Collections.rotate(ordered, -1);
    }
    List<String> names =
        block.queries().names().distinct(ordered.stream().map(each -> each.text("name")).toList());
    int last = names.size() - 1;
    select.addColumns(
        ordered,
        IntStream.rangeClosed(0, last)
            .mapToObj(
                i ->
                    new Column(
                        alias, names.get(i), rows.types().get(i), rows.hasPosition() && i == last))
            .toList());
    return Layout.sequence(rows.layout(), Layout.text(" AS "), QueryBlock.heading(alias, names));
  }

  private static Rows rows(
      QueryBlock block,
      ExpressionTranslator expressions,
      SparkNode generator,
      List<SparkNode> attributes) {
    QueryTranslator queries = block.queries();
    List<SqlType> types = new ArrayList<>(attributes.stream().map(SparkTypes::of).toList());
    if (generator.is("Inline") && generator.child(0).is("TableCall")) {
      return new Rows(
          call("TABLE", expressions.translate(generator.child(0))).layout(), types, false);
    }
    if (!generator.is("Explode", "PosExplode", "Inline", "Stack")) {
      throw queries.body().refusal(generator, "there is no rule for it");
    }
    queries.use(Clause.valueOf(Ascii.toUpperCase(generator.kind())));
    List<Sql> arguments =
        generator.children().stream()
            .map(each -> Coercions.fit(expressions.translate(each), SparkTypes.of(each)))
            .toList();
    if (generator.is("Stack")) {
      return new Rows(
          call("UNNEST", stack(queries.body(), generator, arguments, types.size())).layout(),
          types,
          false);
    }
    Sql collection = arguments.get(0);
    if (!generator.is("Inline")
        && collection.type() instanceof SqlType.ArrayOf array
        && array.element() instanceof SqlType.RowOf) {
      // UNNEST makes a column of each field of a row, so each element goes into a row of its own.
      Sql element = queries.body().variables().variable("x", array.element());
      collection = call("transform", collection, lambda(element, call("ROW", element)));
    }
    Layout unnest = call("UNNEST", collection).layout();
    if (!generator.is("PosExplode")) {
      return new Rows(unnest, types, false);
    }
    types.remove(0);
    types.add(BIGINT);
    return new Rows(unnest.then(" WITH ORDINALITY"), types, true);
  }

  /** An array for each column. Spark fills the last row with nulls. */
  private static List<Sql> stack(
      SourceBody body, SparkNode generator, List<Sql> arguments, int width) {
    if (arguments.stream().anyMatch(each -> each.type() instanceof SqlType.RowOf)) {
      throw body.refusal(generator, "there is no rule for a stack of structs");
    }
    long height =
        arguments
            .get(0)
            .constant(Long.class)
            .filter(rows -> rows < arguments.size())
            .orElseThrow(
                () ->
                    body.refusal(
                        generator, "its number of rows must be a literal that its values fill"));
    List<Sql> arrays = new ArrayList<>();
    for (int column = 1; column <= width; column++) {
      List<Sql> values = new ArrayList<>();
      for (int i = column; values.size() < height; i += width) {
        values.add(i < arguments.size() ? arguments.get(i) : NULL);
      }
      arrays.add(array(values));
    }
    return arrays;
  }
}
