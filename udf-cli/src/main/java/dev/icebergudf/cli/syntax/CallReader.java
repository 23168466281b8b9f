package dev.icebergudf.cli.syntax;

import dev.icebergudf.sandbox.parser.ParserReply;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Optional;

/** Reads the calls of a parse tree, which may be a body's or any statement's. */
public final class CallReader {
  private CallReader() {}

  /** The call that a node is, if it is one. */
  public static Optional<Call> at(Dialect dialect, SyntaxNode node) {
    return switch (dialect) {
      case TRINO -> inTrino(node);
      case SPARK -> inSpark(node);
    };
  }

  private static Optional<Call> inTrino(SyntaxNode node) {
    if (!node.is("FunctionCall", "TableFunctionCall")) {
      return Optional.empty();
    }
    boolean table = node.is("TableFunctionCall");
    return Optional.of(
        new Call(
            BodyReader.name(node.child("QualifiedName").orElseThrow()),
            arguments(node, "PositionalArgument", "NamedArgument", "TableFunctionArgument"),
            table,
            isInLambda(node),
            node.span(),
            node.parent().filter(keyword -> table).map(SyntaxNode::span)));
  }

  private static Optional<Call> inSpark(SyntaxNode node) {
    if (node.is("FunctionCall")) {
      Optional<Span> keyword =
          node.scopes()
              .filter(each -> each.is("FunctionTable"))
              .findFirst()
              .filter(table -> callAfterKeyword(table).equals(Optional.of(node)))
              .map(CallReader::withoutAlias);
      return Optional.of(sparkCall(node, keyword.isPresent(), node.span(), keyword));
    }
    return node.is("FunctionTable") && callAfterKeyword(node).isEmpty()
        ? Optional.of(sparkCall(node, true, withoutAlias(node), Optional.empty()))
        : Optional.empty();
  }

  private static Call sparkCall(SyntaxNode node, boolean table, Span span, Optional<Span> keyword) {
    return new Call(
        BodyReader.name(node.rules().get(0)),
        arguments(node, "FunctionArgument", "FunctionTableArgument"),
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
    return table.span().through(BodyReader.last(table.children(ParserReply.Node.TOKEN)).span());
  }

  private static boolean isInLambda(SyntaxNode node) {
    return node.scopes().anyMatch(each -> each.is("Lambda"));
  }

  private static List<Call.Argument> arguments(SyntaxNode call, String... kinds) {
    return call.children(kinds).stream().map(CallReader::argument).toList();
  }

  /** Reads {@code value} or {@code name => value}. */
  private static Call.Argument argument(SyntaxNode node) {
    SyntaxNode argument = node.as("NamedArgumentExpression").orElse(node);
    return new Call.Argument(
        argument.ownIdentifiers().stream().findFirst(), BodyReader.last(argument.rules()).span());
  }
}
