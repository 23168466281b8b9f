package dev.icebergudf.cli.importing;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import com.google.common.graph.Traverser;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Precedence;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the expressions of a Trino routine's block, with each variable's value in its place. */
final class BlockExpressions {
  /** Each read of a variable copies its value, so a short block can stand for a huge expression. */
  private static final int MAX_CHARACTERS = 20_000;

  /** The operator of an expression that itself calls a function which is not deterministic. */
  private static final String VOLATILE = "volatile";

  private static final SqlType BOOLEAN = new SqlType.Other("boolean");
  private static final SqlType INTEGER = new SqlType.Other("integer");
  private static final SqlType VARCHAR = new SqlType.Other("varchar");

  /** What stands for some of an expression's text, up to a position. */
  private record Replacement(int end, Layout layout) {}

  private final boolean isDeterministic;
  private final Map<String, Sql> parameters = new HashMap<>();
  private final Set<String> words;
  private final Optional<SqlType> resultCast;

  BlockExpressions(SyntaxNode function, boolean isDeterministic) {
    this.isDeterministic = isDeterministic;
    for (SyntaxNode parameter : function.rules().get(0).children("ParameterDeclaration")) {
      String name = parameter.ownIdentifiers().get(0).text();
      parameters.put(
          LetterCase.fold(name), Expressions.name(name, typeOf(parameter.rules().get(1))));
    }
    this.words =
        function
            .all()
            .filter(SyntaxNode::isToken)
            .map(token -> LetterCase.fold(token.identifier().text()))
            .collect(toSet());
    // Trino coerces each RETURN to the result's type, and a CASE would first coerce them to one
    // another's. That changes nothing only where every type that reaches the result is exact.
    SqlType result = typeOf(function.child("ReturnsClause").orElseThrow().rules().get(0));
    boolean isExact =
        result.spell(Dialect.TRINO).matches("boolean|tinyint|smallint|integer|bigint|date")
            || isUnpadded(result);
    boolean hasSeveral = function.all().filter(node -> node.is("ReturnStatement")).count() > 1;
    this.resultCast = Optional.of(result).filter(type -> hasSeveral && !isExact);
  }

  /** The parameters, as the values of the variables that they start as. */
  Map<String, Sql> parameters() {
    return parameters;
  }

  static SqlType typeOf(SyntaxNode type) {
    if (type.says("int")) {
      return INTEGER;
    }
    return new SqlType.Other(
        type.all().filter(SyntaxNode::isToken).count() == 1
            ? Ascii.toLowerCase(type.text())
            : type.text());
  }

  static boolean fails(SyntaxNode expression) {
    return expression
        .as("FunctionCall")
        .filter(call -> call.rules().get(0).says("fail"))
        .isPresent();
  }

  /** The text of the folded block, unless it is too large or does not mean what the block does. */
  static String write(Sql folded) throws NotImportableException {
    checkSize(folded.layout().width());
    Set<Layout> written = new HashSet<>();
    Traverser<Sql> operands =
        Traverser.forTree(
            each ->
                each.form() instanceof Sql.Operation operation ? operation.operands() : List.of());
    for (Sql part : operands.depthFirstPreOrder(folded)) {
      if (part.operandsOf(VOLATILE).isPresent() && !written.add(part.layout())) {
        throw repeated();
      }
    }
    return folded.layout().format(Dialect.TRINO);
  }

  /** The value of a RETURN. */
  Sql result(SyntaxNode expression, Map<String, Sql> variables) throws NotImportableException {
    return resultCast.isEmpty() || expression.says("NULL") || fails(expression)
        ? read(expression, variables)
        : value(expression, resultCast.get(), variables);
  }

  /** An expression as the value of a variable, on whose type what is done with it depends. */
  Sql value(SyntaxNode expression, SqlType type, Map<String, Sql> variables)
      throws NotImportableException {
    Sql value = read(expression, variables);
    boolean hasType =
        value.type().equals(type)
            || expression
                .as("Cast")
                .filter(cast -> typeOf(cast.rules().get(1)).equals(type))
                .isPresent()
            || (type.equals(BOOLEAN) && !expression.says("NULL"))
            || (type.equals(INTEGER) && expression.as("IntegerLiteral").isPresent())
            || (isUnpadded(type) && expression.as("Concatenation").isPresent());
    return hasType ? value.typed(type) : Expressions.cast(value, type);
  }

  Sql read(SyntaxNode expression, Map<String, Sql> variables) throws NotImportableException {
    checkSize(expression.span().end() - expression.span().start());
    Optional<Sql> alone =
        expression
            .as("ColumnReference")
            .map(name -> variables.get(LetterCase.fold(name.identifiers().get(0).text())));
    if (alone.isPresent()) {
      return alone.get();
    }
    Map<Integer, Replacement> replacements = new HashMap<>();
    List<Sql> operands = new ArrayList<>();
    boolean isVolatile = false;
    for (SyntaxNode node : expression.all().toList()) {
      if (node.is("Lambda")) {
        node.ownIdentifiers().forEach(name -> rename(name, replacements));
      } else if (node.is("BasicStringLiteral", "UnicodeStringLiteral")
          && node.text().contains("\n")) {
        replace(
            node.span(),
            Layout.text(Dialect.TRINO.string(node.string().orElseThrow())),
            replacements);
      } else if (node.is("ColumnReference")) {
        substitute(node, variables, replacements).ifPresent(operands::add);
      } else if (node.is("FunctionCall")) {
        Name name = new Name(node.child("QualifiedName").orElseThrow().identifiers());
        isVolatile |=
            BuiltIns.has(Dialect.TRINO, name)
                ? BuiltIns.isVolatileInTrino(name.last().text())
                : !isDeterministic;
        // The grammar reads a variable's method, s.length(), as a function of a schema.
        if (name.parts().size() == 2) {
          substitute(
                  node.child("QualifiedName").orElseThrow().rules().get(0), variables, replacements)
              .ifPresent(operands::add);
        }
      }
    }
    boolean isPrimary =
        expression.as("ValueExpressionDefault").isPresent() && !expression.text().startsWith("-");
    Sql sql =
        Sql.of(
            isVolatile ? VOLATILE : "",
            operands,
            isPrimary ? Precedence.PRIMARY : Precedence.OR,
            layout(expression, replacements));
    return isVolatile ? sql.with(Sql.Trait.VOLATILE) : sql;
  }

  /** Puts a variable's value in place of a name, and returns it, unless the name is not one. */
  private Optional<Sql> substitute(
      SyntaxNode reference, Map<String, Sql> variables, Map<Integer, Replacement> replacements)
      throws NotImportableException {
    Identifier name = reference.identifiers().get(0);
    List<SyntaxNode> lambdas = reference.ancestors().filter(each -> each.is("Lambda")).toList();
    if (lambdas.stream()
        .flatMap(each -> each.ownIdentifiers().stream())
        .anyMatch(each -> each.is(name.text()))) {
      rename(name, replacements);
      return Optional.empty();
    }
    Sql value = variables.get(LetterCase.fold(name.text()));
    if (value == null) {
      return Optional.empty();
    }
    if (!lambdas.isEmpty() && value.has(Sql.Trait.VOLATILE)) {
      throw repeated();
    }
    boolean standsAlone =
        reference
            .ancestors()
            .takeWhile(each -> each.span().equals(name.span()))
            .anyMatch(each -> each.is("Expression"));
    replace(name.span(), standsAlone ? value.layout() : value.at(Precedence.PRIMARY), replacements);
    return Optional.of(value);
  }

  /** A lambda's variable would hide a parameter of its name from the values that are put in. */
  private void rename(Identifier variable, Map<Integer, Replacement> replacements) {
    String name = LetterCase.fold(variable.text());
    if (parameters.containsKey(name)) {
      String unused =
          Stream.iterate(name, each -> each + "_")
              .filter(each -> !words.contains(each))
              .findFirst()
              .orElseThrow();
      replace(variable.span(), Layout.identifier(unused), replacements);
    }
  }

  /** Whether a type is varchar, in a routine that has no char, whose padding a coercion changes. */
  private boolean isUnpadded(SqlType type) {
    return type.equals(VARCHAR) && !words.contains("char");
  }

  private static void replace(Span span, Layout layout, Map<Integer, Replacement> replacements) {
    replacements.put(span.start(), new Replacement(span.end(), layout));
  }

  /** The author's tokens without the comments. If it is too long, it breaks where its lines did. */
  private static Layout layout(SyntaxNode expression, Map<Integer, Replacement> replacements) {
    String text = expression.text();
    int start = expression.span().start();
    List<Layout> parts = new ArrayList<>();
    int end = start;
    for (SyntaxNode token : expression.all().filter(SyntaxNode::isToken).toList()) {
      if (token.span().start() > end) {
        boolean breaks = text.substring(end - start, token.span().start() - start).contains("\n");
        parts.add(breaks ? Layout.indented(Layout.SPACE) : Layout.text(" "));
      }
      if (token.span().start() >= end) {
        Replacement next =
            replacements.getOrDefault(
                token.span().start(),
                new Replacement(token.span().end(), Layout.text(token.text())));
        parts.add(next.layout());
        end = next.end();
      }
    }
    return Layout.group(parts.toArray(Layout[]::new));
  }

  private static void checkSize(long characters) throws NotImportableException {
    if (characters > MAX_CHARACTERS) {
      throw new NotImportableException(
          String.format(
              Locale.ROOT,
              "as one expression, its block has more than the limit of %,d characters; move a part of it to a function of its own",
              MAX_CHARACTERS));
    }
  }

  private static NotImportableException repeated() {
    return new NotImportableException(
        "as one expression, its block would evaluate a call that is not deterministic more than once; pass that value to a function of its own");
  }
}
