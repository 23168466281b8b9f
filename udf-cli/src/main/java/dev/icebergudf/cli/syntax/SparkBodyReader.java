package dev.icebergudf.cli.syntax;

import dev.icebergudf.engine.body.BodyRules;
import dev.icebergudf.engine.body.InvalidBodyException;
import dev.icebergudf.sandbox.parser.ParserReply;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes the bodies that this project's Spark extension takes. */
final class SparkBodyReader extends BodyReader {
  SparkBodyReader(Parser parser, Heading heading, String sql) {
    super(parser, heading, sql, Integer.MAX_VALUE);
  }

  @Override
  SyntaxNode parse() {
    if (heading.isTableFunction() || BodyRules.startsSparkQuery(tokens.get(0).text())) {
      return treeOf(parser.statement(text.with(Map.of())));
    }
    SyntaxNode root = treeOf(parser.expression(text.with(Map.of())));
    // Spark's rule for an expression lets an alias follow it.
    List<SyntaxNode> parts = root.rules().get(0).children();
    if (parts.size() > 1) {
      throw new InvalidBodyException(
          BodyRules.TEXT_AFTER_EXPRESSION, parts.get(1).span().start(), null);
    }
    return root;
  }

  @Override
  Optional<String> objection(SyntaxNode node) {
    return node.is("PosParameterLiteral", "NamedParameterMarker")
        ? Optional.of(BodyRules.PARAMETER_MARKER)
        : Optional.empty();
  }

  @Override
  void visit(SyntaxNode node) {
    switch (node.kind()) {
      case "FunctionCall" -> {
        Optional<Span> keyword =
            node.scopes()
                .filter(each -> each.is("FunctionTable"))
                .findFirst()
                .filter(table -> callAfterKeyword(table).equals(Optional.of(node)))
                .map(SparkBodyReader::withoutAlias);
        calls.add(call(node, keyword.isPresent(), node.span(), keyword));
      }
      case "FunctionTable" -> {
        if (callAfterKeyword(node).isEmpty()) {
          calls.add(call(node, true, withoutAlias(node), Optional.empty()));
        }
      }
      case "LateralView" -> {
        List<Identifier> names = node.ownIdentifiers();
        declare(Alias.Kind.RELATION, names.subList(0, 1));
        declare(Alias.Kind.COLUMN, names.subList(1, names.size()));
      }
      case "Star" -> node.child("QualifiedName").ifPresent(of -> refer(node, of.identifiers()));
      default -> {}
    }
  }

  private static Call call(SyntaxNode node, boolean table, Span span, Optional<Span> keyword) {
    return new Call(
        name(node.rules().get(0)),
        node.children("FunctionArgument", "FunctionTableArgument").stream()
            .map(BodyReader::argument)
            .toList(),
        table,
        isInLambda(node),
        span,
        keyword);
  }

  /**
   * Spark parses {@code TABLE(f(x))} as a table function named TABLE, with a scalar's call in it.
   */
  private static Optional<SyntaxNode> callAfterKeyword(SyntaxNode table) {
    List<SyntaxNode> arguments = table.children("FunctionTableArgument");
    return table.rules().get(0).says("TABLE") && arguments.size() == 1
        ? arguments.get(0).as("FunctionCall")
        : Optional.empty();
  }

  private static Span withoutAlias(SyntaxNode table) {
    return table.span().through(last(table.children(ParserReply.Node.TOKEN)).span());
  }
}
