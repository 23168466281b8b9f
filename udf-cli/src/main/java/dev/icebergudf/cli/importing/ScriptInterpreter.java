package dev.icebergudf.cli.importing;

import com.google.common.base.Ascii;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.ParsedText;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.cli.syntax.SyntaxNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows statements as an engine would, to find the functions that stand at their end. */
final class ScriptInterpreter {
  private static final Pattern ANSI =
      Pattern.compile("(?:set%1$s=(true|false)|reset%1$s)".formatted(Pattern.quote(Session.ANSI)));

  /** Enough to tell the kind of any statement, and to hold all of one that sets ANSI mode. */
  private static final int OPENING_TOKENS = 16;

  private final Parser parser;
  private final StatementReader reader;
  private final Report report;
  private final ListMultimap<FunctionIdentifier, FunctionStatement> standing =
      MultimapBuilder.linkedHashKeys().arrayListValues().build();

  ScriptInterpreter(Parser parser, StatementReader reader, Report report) {
    this.parser = parser;
    this.reader = reader;
    this.report = report;
  }

  /** Each function, with the statement of each of its overloads. */
  ListMultimap<FunctionIdentifier, FunctionStatement> standing() {
    return standing;
  }

  void run(List<Statement> statements, Session first) {
    Session session = first;
    for (Statement statement : statements) {
      session = run(statement, session);
    }
  }

  private Session run(Statement statement, Session session) {
    List<String> words =
        parser.tokens(statement.text(), OPENING_TOKENS).stream()
            .map(token -> token.text().toLowerCase(Locale.ROOT))
            .toList();
    Matcher ansi = ANSI.matcher(String.join("", words));
    if (ansi.matches()) {
      return session.withAnsi(Optional.ofNullable(ansi.group(1)));
    }
    List<String> opening =
        words.stream()
            .filter(
                word ->
                    !List.of("or", "replace", "temporary", Parser.NO_BREAK_SPACE).contains(word))
            .limit(2)
            .toList();
    String kind = String.join(" ", opening);
    if (List.of("create schema", "create database", "create namespace").contains(kind)) {
      return session;
    }
    if (!List.of("create function", "drop function").contains(kind)
        && !words.get(0).equals("use")) {
      report.notTaken(
          statement.problem(
              "a statement that starts with "
                  + Ascii.truncate(kind.toUpperCase(Locale.ROOT), 40, "...")
                  + " is not taken: it is no CREATE FUNCTION"));
      return session;
    }
    ParsedText parsed = parser.statement(statement.text());
    if (parsed instanceof SyntaxError error) {
      int line = statement.line() + error.lineIn(statement.text()) - 1;
      report.notTaken(
          new Problem(
              statement.file(),
              line,
              "the statement of line %s is not taken: %s"
                  .formatted(statement.line(), error.message())));
      return session;
    }
    SyntaxNode tree = ((SyntaxNode) parsed).rules().get(0);
    boolean use = words.get(0).equals("use");
    List<Identifier> name = use ? tree.identifiers() : reader.name(tree);
    if (name.isEmpty()) {
      report.notTaken(
          statement.problem("the statement is not taken: its name is worked out as it runs"));
      return session;
    }
    if (use) {
      return session.use(name);
    }
    apply(
        new FunctionStatement(
            statement, tree, session, session.resolve(name), reader.signature(tree)));
    return session;
  }

  /** Takes a CREATE or a DROP. */
  private void apply(FunctionStatement next) {
    List<FunctionStatement> overloads = standing.get(next.function());
    boolean drops = next.tree().is("DropFunction");
    Optional<FunctionStatement> elsewhere =
        overloads.stream().filter(each -> !each.name().matches(next.name())).findFirst();
    Optional<FunctionStatement> same =
        overloads.stream().filter(each -> each.signature().equals(next.signature())).findFirst();
    if (elsewhere.isPresent()) {
      if (!drops) {
        report.notTaken(
            next.notTaken(
                "%s gives that name to a function of another catalog"
                    .formatted(elsewhere.get().place())));
      }
    } else if (same.isPresent() && !drops && !next.tree().children().get(1).says("OR")) {
      report.notTaken(
          next.notTaken(same.get().place() + " has created it, and this has no OR REPLACE"));
    } else {
      same.ifPresent(
          earlier -> {
            overloads.remove(earlier);
            report.note(
                earlier
                    .statement()
                    .problem(
                        "%s is %s at %s"
                            .formatted(
                                next.function(), drops ? "dropped" : "replaced", next.place())));
          });
      if (!drops) {
        overloads.add(next);
      }
    }
  }
}
