package dev.icebergudf.cli.callers;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Callee;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Mentions;
import dev.icebergudf.cli.script.Statement;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.CallReader;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.ParsedText;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows the statements of one query with one engine's parser, and notes their calls. */
final class ScriptReader {
  /** Statements that can bear on a call though they lack the function's name. */
  private static final Pattern BEARS_ON_CALLS =
      Pattern.compile("(?i)\\A(USE|SET|EXECUTE)\\b|\\bIDENTIFIER\\b");

  /** This matches the statements that may change what a name of one part means. */
  private static final Pattern CHANGES_SCOPE =
      Pattern.compile("(?i)USE\\b|SET\\s++(CATALOG|PATH)\\b");

  /** A parser's message may list every token that it would have taken. */
  private static final int MAX_MESSAGE = 120;

  final List<Usage> usages = new ArrayList<>();
  final List<Unread> unread = new ArrayList<>();

  /** How many of the statements that it looked at did not parse. */
  int syntaxErrors;

  private final Library library;
  private final Mentions mentions;
  private final Query query;
  private final Dialect dialect;
  private final Parser parser;

  /** The wanted functions that the query has the names of, in any statement. */
  private final Set<FunctionIdentifier> mentioned;

  private NameScope scope;

  ScriptReader(
      Library library,
      Mentions mentions,
      Query query,
      Set<FunctionIdentifier> mentioned,
      Dialect dialect,
      Parser parser) {
    this.library = library;
    this.mentions = mentions;
    this.query = query;
    this.mentioned = mentioned;
    this.dialect = dialect;
    this.parser = parser;
    this.scope = query.scope();
  }

  void read(Statement statement) {
    String text = statement.text();
    if (statement.obstacle().isPresent()) {
      refuse(statement, 0, statement.obstacle().get(), mentions.in(text));
    } else if (mentions.anyIn(text) || BEARS_ON_CALLS.matcher(text).find()) {
      ParsedText parsed = parser.statement(text);
      if (parsed instanceof SyntaxError error) {
        syntaxErrors++;
        refuse(statement, error.position(), explain(error, text), mentionedOutsideComments(text));
      } else {
        read(statement, (SyntaxNode) parsed);
      }
      if (CHANGES_SCOPE.matcher(text).lookingAt()) {
        scope = scopeAfter(parsed);
      }
    }
  }

  private void read(Statement statement, SyntaxNode root) {
    List<Identifier> inline = inlineFunctions(root);
    int line = statement.line();
    int counted = 0;
    for (SyntaxNode node : root.all().toList()) {
      Optional<Call> call = CallReader.at(dialect, node);
      if (node.is("ExecuteImmediate")) {
        execute(statement, node.rules().get(0));
      } else if (call.isPresent() && hasComputedName(node)) {
        refuse(
            statement, node.span().start(), "it works out a function's name as it runs", mentioned);
      } else if (call.isPresent() && !isInline(call.get().name(), inline)) {
        int start = Math.max(counted, node.span().start());
        line += CharMatcher.is('\n').countIn(statement.text().substring(counted, start));
        counted = start;
        add(query.caller().at(line), call.get(), statement.text());
      }
    }
  }

  /** A text that one parser takes may be meant for either engine, whose rules for names differ. */
  private void add(Caller caller, Call call, String sql) {
    Name name = call.name();
    for (Dialect rules : query.dialects()) {
      Optional<Callee> callee = scope.resolve(library, rules, name);
      Map<FunctionIdentifier, Usage.Certainty> meanings = new HashMap<>();
      if (callee.isPresent()) {
        meanings.put(callee.get().function(), Usage.Certainty.of(callee.get()));
      } else if (scope.leavesOpen(rules, name)) {
        mentioned.stream()
            .filter(function -> name.last().is(function.name()))
            .forEach(function -> meanings.put(function, Usage.Certainty.IF_SESSION_FINDS_IT));
      }
      // The path may lead to any catalog, so the current one says nothing of a name that is open.
      Optional<String> catalog =
          callee.flatMap(each -> each.catalog().map(Identifier::text).or(scope::catalog));
      meanings.keySet().retainAll(mentioned);
      meanings.forEach(
          (function, certainty) ->
              usages.add(
                  new Usage(
                      caller,
                      function,
                      catalog,
                      certainty,
                      rules,
                      call.arguments().size(),
                      call.passesNull(sql))));
    }
  }

  /** The one string that EXECUTE IMMEDIATE runs is SQL, unlike any other. */
  private void execute(Statement statement, SyntaxNode text) {
    Optional<String> constant = text.string().filter(any -> tokens(text) == 1);
    if (constant.isPresent()) {
      read(statement.at(text.span().start(), constant.get().strip()));
    } else {
      refuse(statement, text.span().start(), "it works out a statement as it runs", mentioned);
    }
  }

  /** Spark's {@code IDENTIFIER('a.f')(x)} is read, but not with anything else in the name. */
  private static boolean hasComputedName(SyntaxNode call) {
    return call.child("FunctionName")
        .filter(name -> name.all().anyMatch(each -> each.says("(")))
        .filter(name -> name.string().isEmpty() || tokens(name) != 4)
        .isPresent();
  }

  /** The functions that a query of Trino's defines for itself, in its WITH clause. */
  private static List<Identifier> inlineFunctions(SyntaxNode root) {
    return root.all()
        .filter(node -> node.is("FunctionSpecification"))
        .filter(node -> node.parent().filter(parent -> parent.is("CreateFunction")).isEmpty())
        .map(node -> node.identifiers().get(0))
        .toList();
  }

  private static boolean isInline(Name name, List<Identifier> inline) {
    return name.parts().size() == 1
        && inline.stream().anyMatch(each -> name.last().is(each.text()));
  }

  private NameScope scopeAfter(ParsedText parsed) {
    if (parsed instanceof SyntaxNode root && root.rules().get(0).is("Use", "UseNamespace")) {
      SyntaxNode use = root.rules().get(0);
      List<Identifier> name =
          use.rules().stream()
              .filter(each -> !each.is("Namespace"))
              .flatMap(each -> each.identifiers().stream())
              .toList();
      if (!name.isEmpty() && !use.text().contains("(")) {
        return scope.use(dialect, new Name(name).parts());
      }
    }
    return NameScope.UNKNOWN;
  }

  private Set<FunctionIdentifier> mentionedOutsideComments(String text) {
    return mentions.in(parser.tokens(text).stream().map(SyntaxNode::text).collect(joining(" ")));
  }

  private String explain(SyntaxError error, String text) {
    if (error.isPastLimit()) {
      return error.message();
    }
    if (Stream.of("{{", "{%", "${").anyMatch(text::contains)) {
      return "it is a template, and does not parse until it is filled in";
    }
    String message = error.message().strip().lines().findFirst().orElse("");
    return dialect.title() + "'s parser says: " + Ascii.truncate(message, MAX_MESSAGE, "...");
  }

  private void refuse(
      Statement statement, int position, String why, Set<FunctionIdentifier> functions) {
    if (!functions.isEmpty()) {
      unread.add(new Unread(query.caller().at(statement.lineAt(position)), why, functions));
    }
  }

  private static long tokens(SyntaxNode node) {
    return node.all().filter(SyntaxNode::isToken).count();
  }
}
