package dev.icebergudf.cli.syntax;

import dev.icebergudf.engine.body.BodyRules;
import dev.icebergudf.engine.body.RowCounts;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes the bodies that this project's Trino connector takes. */
final class TrinoBodyReader extends BodyReader {
  TrinoBodyReader(Parser parser, Heading heading, String sql) {
    super(parser, heading, sql, 1);
  }

  @Override
  SyntaxNode parse() {
    RowCounts counts = new RowCounts(text, heading.function(), heading.parameters());
    SyntaxNode root =
        BodyRules.parseForTrino(
            text,
            counts,
            heading.isTableFunction(),
            each -> treeOf(parser.statement(each)),
            each -> treeOf(parser.expression(each)));
    for (RowCounts.Use use : counts.uses()) {
      rowCounts.add(
          new Name(
              Stream.of(use.first(), use.last())
                  .distinct()
                  .map(i -> tokens.get(i).identifier())
                  .toList()));
    }
    references.addAll(rowCounts);
    return root;
  }

  @Override
  Optional<String> objection(SyntaxNode node) {
    return switch (node.kind()) {
      case "FunctionSpecification", "SessionProperty" -> Optional.of(BodyRules.WITH_FUNCTION);
      case "Parameter", "RowCount" ->
          Optional.of(BodyRules.PARAMETER_MARKER).filter(why -> node.says("?"));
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
}
