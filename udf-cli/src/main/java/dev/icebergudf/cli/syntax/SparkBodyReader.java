package dev.icebergudf.cli.syntax;

import dev.icebergudf.engine.body.BodyRules;
import dev.icebergudf.engine.body.InvalidBodyException;
import dev.icebergudf.sandbox.sql.Dialect;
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
    CallReader.at(Dialect.SPARK, node).ifPresent(calls::add);
    switch (node.kind()) {
      case "LateralView" -> {
        List<Identifier> names = node.ownIdentifiers();
        declare(Alias.Kind.RELATION, names.subList(0, 1));
        declare(Alias.Kind.COLUMN, names.subList(1, names.size()));
      }
      case "Star" -> node.child("QualifiedName").ifPresent(of -> refer(node, of.identifiers()));
      default -> {}
    }
  }
}
