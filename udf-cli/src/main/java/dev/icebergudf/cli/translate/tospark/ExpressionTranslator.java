package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.caseOf;
import static dev.icebergudf.cli.translate.sql.Conditions.exists;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.field;
import static dev.icebergudf.cli.translate.sql.Expressions.subquery;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.tospark.invocation.Grouping;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.rules.ComparisonRules;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Walks an expression. It hands each operator to its rule, and keeps those that choose. */
record ExpressionTranslator(Context context) {
  /** What is translated here or in {@link CallTranslator}, and not by the table of rules. */
  static final Set<String> RULES =
      Set.of(
          "AND", "OR", "NOT", "CASE", "IS TRUE", "if", "coalesce", "try", "calls of the library");

  Value translate(SyntaxNode expression, Scope scope, OnError onError) {
    SyntaxNode node = Syntax.unwrap(expression);
    return context.below(node, () -> translate(new Place(context, node, scope, onError)));
  }

  private Value translate(Place place) {
    SyntaxNode node = place.node();
    List<SyntaxNode> parts = node.rules();
    return switch (node.kind()) {
      case "NullLiteral",
          "BooleanLiteral",
          "StringLiteral",
          "NumericLiteral",
          "BinaryLiteral",
          "TypeConstructor",
          "IntervalLiteral" ->
          context
              .rowCountAt(node)
              .map(count -> resolve(place, count.parts()))
              .orElseGet(() -> Literals.translate(place));
      case "ColumnReference", "Dereference" -> reference(place);
      case "And", "Or", "LogicalNot" -> logic(place);
      case "Predicated" -> new PredicateTranslator(place).translate();
      case "SearchedCase", "SimpleCase" -> caseExpression(place);
      case "ArithmeticBinary", "ArithmeticUnary", "Concatenation" ->
          place.applyTo(Syntax.keywords(node), parts);
      case "Subscript" -> place.applyTo("[]", parts);
      case "ArrayConstructor" -> place.applyTo("ARRAY", parts);
      case "RowConstructor" -> row(place);
      case "Cast" -> castExpression(place);
      case "Substring" -> place.applyTo("substring", parts);
      case "Overlay" -> place.applyTo("OVERLAY", parts);
      case "JsonValue" -> jsonValue(place);
      case "Normalize" -> throw place.refusal("Spark cannot normalize text");
      case "Position" -> place.applyTo("POSITION", parts);
      case "Trim" -> trim(place);
      case "Extract" ->
          place.apply(
              "EXTRACT",
              Value.of(Ascii.toLowerCase(Syntax.ownName(node).orElseThrow())),
              operand(place, parts.get(1)));
      case "AtTimeZone" ->
          place.apply(
              "AT TIME ZONE",
              operand(place, parts.get(0)),
              Value.of(
                  Optional.of(parts.get(1))
                      .filter(zone -> zone.is("TimeZoneString"))
                      .flatMap(SyntaxNode::string)
                      .orElseThrow(() -> Context.noRule(node))));
      case "CurrentDate", "CurrentTimestamp", "LocalTimestamp" -> clock(place);
      case "FunctionCall", "Listagg" -> new CallTranslator(place).translate();
      case "SubqueryExpression" -> scalarSubquery(place);
      case "Exists" -> {
        context.use("EXISTS");
        yield Value.of(
            exists(context.queries().query(parts.get(0), place.scope()).layout()), BOOLEAN);
      }
      default -> throw Context.noRule(node);
    };
  }

  private Value operand(Place place, SyntaxNode node) {
    return translate(node, place.scope(), place.onError());
  }

  /** An operand whose null does not make its parent null. */
  Value tested(Place place, SyntaxNode node) {
    return translate(node, place.scope(), place.onError().whereNullIsRead());
  }

  private Value reference(Place place) {
    SyntaxNode base = place.node();
    List<String> fields = new ArrayList<>();
    while (base.is("Dereference")) {
      fields.add(0, Syntax.ownName(base).orElseThrow());
      base = base.rules().get(0);
    }
    if (!base.is("ColumnReference")) {
      return fieldOf(place, operand(place, base), fields);
    }
    fields.add(0, Syntax.names(base).get(0));
    return resolve(place, fields);
  }

  /** A column, a parameter or a variable, and any fields after it. */
  Value resolve(Place place, List<String> name) {
    Scope.Found found = place.scope().find(name).orElseThrow(() -> Context.noRule(place.node()));
    Value value = found.column().value();
    Context.checkType(place.node(), value.type());
    List<String> written = name.subList(Math.max(0, found.length() - 2), found.length());
    boolean isParameter = found.kind() == Scope.Kind.PARAMETERS;
    if (isParameter && written.size() == 1 && context.isOutputName(written.get(0))) {
      written = List.of(found.column().relation(), written.get(0));
    }
    boolean isNullable = !(isParameter && context.original().returnsNullOnNullInput());
    Value column = value.as(Expressions.name(written, UNKNOWN).withNullable(isNullable));
    return fieldOf(place, column, name.subList(found.length(), name.size()));
  }

  private static Value fieldOf(Place place, Value row, List<String> fields) {
    Value value = row;
    for (String wanted : fields) {
      if (!(value.type() instanceof RowOf type && value.sparkType() instanceof RowOf inSpark)) {
        throw Context.noRule(place.node());
      }
      int position = Iterables.indexOf(type.names(), each -> LetterCase.matches(each, wanted));
      if (position < 0) {
        throw Context.noRule(place.node());
      }
      value = value.part(position, field(value.sql(), inSpark.names().get(position)));
    }
    return value;
  }

  private Value logic(Place place) {
    SyntaxNode node = place.node();
    context.use(Syntax.keywords(node));
    if (node.is("LogicalNot")) {
      return Value.of(not(operand(place, node.rules().get(0)).sql()), BOOLEAN);
    }
    List<Sql> sides = node.rules().stream().map(side -> tested(place, side).sql()).toList();
    return Value.of(node.is("And") ? and(sides) : or(sides), BOOLEAN);
  }

  private Value caseExpression(Place place) {
    context.use("CASE");
    SyntaxNode node = place.node();
    List<SyntaxNode> clauses = node.children("SearchedWhenClause", "SimpleWhenClause");
    Optional<SyntaxNode> otherwise = Syntax.after(node, "ELSE");
    List<Value> tests =
        new ArrayList<>(clauses.stream().map(when -> tested(place, when.rules().get(0))).toList());
    Coercions.Mix results =
        Coercions.mix(
            Stream.concat(clauses.stream().map(when -> when.rules().get(1)), otherwise.stream())
                .map(result -> operand(place, result))
                .toList());
    if (node.is("SimpleCase")) {
      Value subject = tested(place, node.rules().get(0));
      ComparisonRules.noteEquality(place, subject, tests);
      tests.add(subject);
    }
    Coercions.Mix conditions = Coercions.mix(tests);
    int count = clauses.size();
    return results
        .shared()
        .as(
            caseOf(
                conditions.items().stream().skip(count).findFirst(),
                IntStream.range(0, count)
                    .mapToObj(i -> new When(conditions.item(i), results.item(i)))
                    .toList(),
                results.items().stream().skip(count).findFirst()));
  }

  private static Value row(Place place) {
    List<SyntaxNode> fields = place.node().rules();
    List<String> names =
        fields.stream()
            .map(each -> each.is("FieldConstructor") ? Syntax.ownName(each).orElse("") : "")
            .toList();
    Value row =
        place.applyTo(
            "ROW",
            fields.stream()
                .map(each -> each.is("FieldConstructor") ? each.rules().get(0) : each)
                .toList());
    SqlType named = new RowOf(names, row.type().parts());
    return named.equals(row.type()) ? row : place.apply("CAST", row, Value.of(NULL, named));
  }

  private Value castExpression(Place place) {
    SyntaxNode spelled = place.node().rules().get(1);
    SqlType type = TypeReader.read(spelled);
    Context.checkType(place.node(), type);
    if (spelled.all().skip(1).anyMatch(part -> TypeReader.length(part).isPresent())) {
      throw place.refusal("Spark cuts no text within a collection to a length");
    }
    List<Value> operands =
        new ArrayList<>(List.of(operand(place, place.node().rules().get(0)), Value.of(NULL, type)));
    TypeReader.length(spelled).ifPresent(length -> operands.add(Value.of(length)));
    return place.apply(
        Syntax.has(place.node(), "TRY_CAST") ? "TRY_CAST" : "CAST", operands, Grouping.NONE);
  }

  private static Value trim(Place place) {
    SyntaxNode node = place.node();
    Optional<SyntaxNode> side = node.child("TrimsSpecification");
    List<SyntaxNode> operands = node.rules().stream().skip(side.isPresent() ? 1 : 0).toList();
    String name =
        side.filter(each -> !each.says("BOTH"))
            .map(each -> each.says("LEADING") ? "ltrim" : "rtrim")
            .orElse("trim");
    return place.applyTo(name, Syntax.has(node, "FROM") ? Lists.reverse(operands) : operands);
  }

  private Value jsonValue(Place place) {
    SyntaxNode invocation = place.node().rules().get(0);
    SyntaxNode document = invocation.rules().get(0);
    if (place.node().children().size() > 4
        || invocation.children().size() > 3
        || document.children().size() > 1) {
      throw place.refusal("only a document and a path, with no further clause, have a rule");
    }
    return place.apply(
        "json_value",
        operand(place, document.rules().get(0)),
        Value.of(invocation.rules().get(1).string().orElseThrow()));
  }

  private static Value clock(Place place) {
    List<SyntaxNode> tokens = place.node().children();
    String name = Ascii.toLowerCase(tokens.get(0).text());
    return tokens.size() == 1
        ? place.apply(name)
        : place.apply(name, Value.of(Literals.integer(tokens.get(2).text())));
  }

  private Value scalarSubquery(Place place) {
    context.use("scalar subquery");
    Relation query = context.queries().subquery(place.node().rules().get(0), place.scope());
    if (query.columns().size() != 1) {
      throw place.refusal("Spark takes no query of several columns for one value");
    }
    return query.columns().get(0).value().as(subquery(query.layout()));
  }
}
