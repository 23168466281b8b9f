package dev.icebergudf.cli.syntax;

import dev.icebergudf.engine.body.BodyRules;
import dev.icebergudf.engine.body.RowCounts;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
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
    Optional<Call> call = CallReader.at(Dialect.TRINO, node);
    call.ifPresent(calls::add);
    // The grammar cannot tell a method of a parameter, s.length(), from a function of a schema.
    call.filter(each -> !each.table())
        .map(Call::name)
        .filter(name -> name.parts().size() == 2 && heading.hasParameter(name.first()))
        .ifPresent(name -> refer(node, List.of(name.first())));
  }
}
