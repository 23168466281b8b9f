package dev.icebergudf.cli.importing;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.syntax.SyntaxNode;

/** A CREATE FUNCTION statement that parses, with the session that it ran in. */
record FunctionStatement(
    Statement statement,
    SyntaxNode tree,
    Session session,
    Session.FullName name,
    String signature) {
  FunctionIdentifier function() {
    return name.function();
  }

  /** Such as {@code functions.sql:12}. */
  String place() {
    return statement.file() + ":" + statement.line();
  }

  Problem notTaken(String why) {
    return statement.problem(function() + " is not taken: " + why);
  }
}
