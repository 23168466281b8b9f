package dev.icebergudf.cli.syntax;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Takes the bodies that this project's Trino connector takes. */
final class TrinoBodyReader extends BodyReader {
  TrinoBodyReader(Parser parser, Heading heading, String sql) {
    super(parser, heading, sql, 1);
  }

  @Override
  ParsedText parse(String text) {
    ParsedText parsed = expressionOrQuery(text);
    references.addAll(rowCounts);
    return parsed;
  }

  @Override
  Optional<String> objection(SyntaxNode node) {
    return switch (node.kind()) {
      case "FunctionSpecification", "SessionProperty" ->
          Optional.of("a body cannot have WITH FUNCTION or WITH SESSION");
      case "Parameter", "RowCount" ->
          Optional.of("a body cannot hold a parameter marker").filter(why -> node.says("?"));
      default -> Optional.empty();
    };
  }

  @Override
  void visit(SyntaxNode node) {
    if (node.is("FunctionCall", "TableFunctionCall")) {
      Name name = name(node.child("QualifiedName").orElseThrow());
      boolean table = node.is("TableFunctionCall");
      calls.add(
          new Call(
              name,
              node.children("PositionalArgument", "NamedArgument", "TableFunctionArgument").stream()
                  .map(BodyReader::argument)
                  .toList(),
              table,
              isInLambda(node),
              node.span(),
              node.parent().filter(keyword -> table).map(SyntaxNode::span)));
      // The grammar cannot tell a method of a parameter, s.length(), from a function of a schema.
      int last = name.parts().size() - 1;
      if (!table && last == 1 && heading.hasParameter(name.first())) {
        refer(node, name.identifiers().subList(0, last));
      }
    }
  }

  /** A query may start with a bracket, as an expression may. */
  private ParsedText expressionOrQuery(String text) {
    if (heading.isTableFunction() || tokens.get(0).says("SELECT", "WITH", "VALUES", "TABLE")) {
      return withRowCounts(parser::statement, text);
    }
    ParsedText expression = withRowCounts(parser::expression, text);
    if (!(expression instanceof SyntaxError notAnExpression) || !tokens.get(0).says("(")) {
      return expression;
    }
    ParsedText query = withRowCounts(parser::statement, text);
    return query instanceof SyntaxError notAQuery
            && notAQuery.position() <= notAnExpression.position()
        ? notAnExpression
        : query;
  }

  /**
   * Parses again, with a number in its place, each time that the parser stops at a parameter that
   * is a row count, where the grammar takes only a number. Only the parser can tell, since {@code
   * SELECT offset n} names a column.
   */
  private ParsedText withRowCounts(Function<String, ParsedText> rule, String text) {
    while (true) {
      StringBuilder numbered = new StringBuilder(text);
      for (Name count : rowCounts) {
        Span span = count.span();
        numbered.replace(
            span.start(), span.end(), Strings.padEnd("1", span.end() - span.start(), ' '));
      }
      ParsedText parsed = rule.apply(numbered.toString());
      Optional<Name> count =
          parsed instanceof SyntaxError error ? rowCountAt(error.position()) : Optional.empty();
      if (count.isEmpty() || rowCounts.contains(count.get())) {
        return parsed;
      }
      rowCounts.add(count.get());
    }
  }

  private Optional<Name> rowCountAt(int position) {
    int first = Iterables.indexOf(tokens, token -> token.span().start() == position);
    if (first < 1 || !tokens.get(first - 1).says("LIMIT", "OFFSET", "FIRST", "NEXT")) {
      return Optional.empty();
    }
    Identifier word = tokens.get(first).identifier();
    boolean qualified =
        word.is(heading.function()) && first + 2 < tokens.size() && tokens.get(first + 1).says(".");
    return Optional.of(
            new Name(qualified ? List.of(word, tokens.get(first + 2).identifier()) : List.of(word)))
        .filter(name -> heading.hasParameter(name.last()));
  }
}
