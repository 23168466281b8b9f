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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads Trino's SQL routines, where the body is a RETURN or a block with no loop. */
final class TrinoReader implements StatementReader {
  @Override
  public List<Identifier> name(SyntaxNode statement) {
    return declaration(statement).rules().get(0).identifiers();
  }

  @Override
  public String signature(SyntaxNode statement) {
    return declaration(statement).children("ParameterDeclaration").stream()
        .map(
            parameter ->
                new TypeReader(Dialect.TRINO).identity(TypeReader.words(typeOf(parameter))))
        .collect(joining(","));
  }

  @Override
  public ParsedFunction read(SyntaxNode statement, String text) throws NotImportableException {
    SyntaxNode function = statement.child("FunctionSpecification").orElseThrow();
    SyntaxNode control =
        function
            .child("ReturnStatement", "CompoundStatement")
            .orElseThrow(() -> new NotImportableException("its body is not in SQL"));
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
    List<String> notes = new ArrayList<>(types.notes());
    boolean isDeterministic = !has(function, "DeterministicCharacteristic", "NOT");
    Optional<Span> written = onlyReturn(control, text);
    String sql =
        written.isPresent()
            ? written.get().of(text)
            : "\n" + new BlockFolder(function, isDeterministic).fold(control);
    if (control.all().anyMatch(node -> node.is("AssignmentStatement", "VariableDeclaration"))) {
      notes.add(
          "its variables are written out where they are read, so one that fails raises its error only there, and not at all if it is never read or stands in a TRY");
    }
    DefinitionVersion version =
        DefinitionVersion.builder()
            .addSql(Dialect.TRINO.toString(), sql)
            .deterministic(isDeterministic)
            .onNullInput(
                function.child("ReturnsNullOnNullInputCharacteristic").isPresent()
                    ? OnNullInput.RETURN_NULL
                    : OnNullInput.CALL)
            .build();
    if (has(function, "SecurityCharacteristic", "DEFINER")) {
      notes.add(DEFINER);
    }
    return new ParsedFunction(
        overload.build(version),
        written.orElse(new Span(0, 0)),
        Map.of(),
        notes,
        List.of(),
        Set.of());
  }

  /** The value of a body that is one RETURN, in a block or not. */
  private static Optional<Span> onlyReturn(SyntaxNode control, String text) {
    if (control.is("ReturnStatement")) {
      return Optional.of(StatementReader.afterReturn(control, text.length()));
    }
    List<SyntaxNode> steps =
        control.rules().stream()
            .flatMap(part -> part.is("SqlStatementList") ? part.rules().stream() : Stream.of(part))
            .toList();
    return steps.size() == 1 && steps.get(0).is("ReturnStatement")
        ? Optional.of(StatementReader.afterReturn(steps.get(0), steps.get(0).span().end()))
        : Optional.empty();
  }

  /** With no SECURITY clause, a routine that is stored runs as its definer. */
  @Override
  public boolean runsAsDefiner(FunctionStatement statement) {
    SyntaxNode function = statement.tree().child("FunctionSpecification").orElseThrow();
    return statement.inline().isEmpty() && !has(function, "SecurityCharacteristic", "INVOKER");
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
