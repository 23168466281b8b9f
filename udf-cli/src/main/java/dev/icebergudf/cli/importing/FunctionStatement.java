package dev.icebergudf.cli.importing;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.script.Statement;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.syntax.SyntaxNode;
import java.util.List;
import java.util.Optional;

/**
 * A statement that creates or drops a function and that parses, with the session that it ran in.
 *
 * @param inline for a function of a WITH clause, the names of those before it in that clause
 * @param notes where the statements around it make it mean what its source will not
 */
record FunctionStatement(
    Statement statement,
    SyntaxNode tree,
    Session session,
    Session.FullName name,
    String signature,
    Optional<List<String>> inline,
    List<String> notes) {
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

  Problem note(String note) {
    return statement.problem(function() + ": " + note);
  }
}
