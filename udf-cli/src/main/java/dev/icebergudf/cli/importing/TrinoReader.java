package dev.icebergudf.cli.importing;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads Trino's SQL routines, where the body is one RETURN. */
final class TrinoReader implements StatementReader {
  @Override
  public List<Identifier> name(SyntaxNode statement) {
    return declaration(statement).rules().get(0).identifiers();
  }

  @Override
  public String signature(SyntaxNode statement) {
    return declaration(statement).children("ParameterDeclaration").stream()
        .map(parameter -> TypeReader.spelling(typeOf(parameter)))
        .collect(joining(","));
  }

  @Override
  public ParsedFunction read(SyntaxNode statement, String text) throws NotImportableException {
    SyntaxNode function = statement.child("FunctionSpecification").orElseThrow();
    Span body = body(function, text);
    TypeReader types = new TypeReader(Dialect.TRINO);
    DefinitionBuilder overload =
        Definition.scalar(types.read(typeOf(function.child("ReturnsClause").orElseThrow())));
    for (SyntaxNode parameter : declaration(statement).children("ParameterDeclaration")) {
      if (parameter.ownIdentifiers().isEmpty()) {
        throw new NotImportableException("a parameter has no name");
      }
      overload.addParameter(
          parameter.ownIdentifiers().get(0).text(), types.read(typeOf(parameter)));
    }
    function.child("CommentCharacteristic").flatMap(SyntaxNode::string).ifPresent(overload::doc);
    DefinitionVersion version =
        DefinitionVersion.builder()
            .addSql(Dialect.TRINO.toString(), body.of(text))
            .deterministic(!has(function, "DeterministicCharacteristic", "NOT"))
            .onNullInput(
                function.child("ReturnsNullOnNullInputCharacteristic").isPresent()
                    ? OnNullInput.RETURN_NULL
                    : OnNullInput.CALL)
            .build();
    List<String> notes = new ArrayList<>(types.notes());
    if (has(function, "SecurityCharacteristic", "DEFINER")) {
      notes.add("it will run with its caller's rights, and not its definer's");
    }
    return new ParsedFunction(overload.build(version), body, Map.of(), notes, List.of());
  }

  private static Span body(SyntaxNode function, String text) throws NotImportableException {
    if (function.child("ReturnStatement").isPresent()) {
      return StatementReader.afterReturn(function.child("ReturnStatement").get(), text.length());
    }
    SyntaxNode block =
        function
            .child("CompoundStatement")
            .orElseThrow(() -> new NotImportableException("its body is not in SQL"));
    List<SyntaxNode> steps =
        block.rules().stream()
            .flatMap(part -> part.is("SqlStatementList") ? part.rules().stream() : Stream.of(part))
            .toList();
    if (steps.size() != 1 || !steps.get(0).is("ReturnStatement")) {
      throw new NotImportableException(
          "its BEGIN block is more than one RETURN; rewrite it as one expression");
    }
    return StatementReader.afterReturn(steps.get(0), steps.get(0).span().end());
  }

  private static boolean has(SyntaxNode function, String characteristic, String word) {
    return function.children(characteristic).stream()
        .anyMatch(each -> each.children().stream().anyMatch(token -> token.says(word)));
  }

  private static SyntaxNode declaration(SyntaxNode statement) {
    return statement.all().filter(node -> node.is("FunctionDeclaration")).findFirst().orElseThrow();
  }

  private static SyntaxNode typeOf(SyntaxNode node) {
    return node.rules().get(node.rules().size() - 1);
  }
}
