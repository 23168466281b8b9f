package dev.icebergudf.cli.importing;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.script.FunctionMention;
import dev.icebergudf.cli.script.Statement;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.ParsedText;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Follows statements as an engine would, to find the functions that stand at their end. */
final class ScriptInterpreter {
  /** These match the tokens of a statement in lower case, with nothing between them. */
  private static final Pattern ANSI =
      Pattern.compile(
          "set%1$s=(true|false)|reset%1$s"
              .formatted("(?:" + Pattern.quote(Session.ANSI) + "|ansi_mode)"));

  private static final Pattern SETTING =
      Pattern.compile("(set|reset)(timezone|spark\\.sql\\.[\\w.]++).*");

  /** Settings that change how fast Spark answers, and not what. */
  private static final Pattern TUNING =
      Pattern.compile(
          "spark\\.sql\\.(adaptive|autobroadcast|codegen|execution|optimizer|shuffle).*");

  /** These match the kind of a statement, which is its first two words. */
  private static final Pattern DEFINITION =
      Pattern.compile("create function|with function|function .*");

  private static final Pattern CONTAINER =
      Pattern.compile("(create|alter) (schema|database|namespace|catalog)");
  private static final Pattern MAY_BE_MISSED =
      Pattern.compile("(use|set|reset|grant|revoke|deny|alter) .*|[^a-z(].*");
  private static final Pattern DESCRIPTION = Pattern.compile("(show|desc|describe) .*");

  private static final Set<String> MODIFIERS =
      Set.of("or", "replace", "temporary", "temp", Parser.NO_BREAK_SPACE);

  /** Enough to tell the kind of any statement, and to hold the name of a setting. */
  private static final int OPENING_TOKENS = 32;

  private static final int MAX_NOTED_SETTINGS = 10;

  private final Parser parser;
  private final StatementReader reader;
  private final Report report;
  private final StandingFunctions standing;
  private final Collations collations = new Collations();
  private final Session first;
  private Session session;

  /** The names of those that the file has set. A function of Spark's own keeps their values. */
  private final Set<String> settings = new LinkedHashSet<>();

  ScriptInterpreter(Parser parser, StatementReader reader, Report report, Session first) {
    this.parser = parser;
    this.reader = reader;
    this.report = report;
    this.standing = new StandingFunctions(report);
    this.first = first;
    this.session = first;
  }

  /** Each function, with the statement of each of its overloads. */
  ListMultimap<FunctionIdentifier, FunctionStatement> standing() {
    return standing.all();
  }

  /** Runs the statements of one file, in a session of their own. */
  void run(List<Statement> statements) {
    session = first;
    settings.clear();
    statements.forEach(this::run);
  }

  private void run(Statement statement) {
    List<String> words =
        parser.tokens(statement.text(), OPENING_TOKENS).stream()
            .map(token -> token.text().toLowerCase(Locale.ROOT))
            .toList();
    String kind =
        words.stream().filter(word -> !MODIFIERS.contains(word)).limit(2).collect(joining(" "));
    if (DEFINITION.matcher(kind).matches()) {
      statement
          .obstacle()
          .ifPresentOrElse(
              why -> refuse(statement, why, statement.line()), () -> define(statement, kind));
      return;
    }
    String inside = "it stands inside " + describe(kind) + "; end each statement with a semicolon";
    if (nameFunctionsIn(statement, statement.obstacle().orElse(inside), Optional.empty())) {
      return;
    }
    try {
      follow(statement, kind, words);
    } catch (NotImportableException e) {
      boolean mayBeMissed =
          statement.origin() == Statement.Origin.SCRIPT
              || MAY_BE_MISSED.matcher(kind).matches()
              || (words.contains("function") && !DESCRIPTION.matcher(kind).matches());
      String message = describe(kind) + " is not taken: " + e.getMessage();
      report.otherStatement(Optional.of(statement.problem(message)).filter(each -> mayBeMissed));
    }
  }

  /** Takes a statement that defines no function, if it bears on those that do. */
  private void follow(Statement statement, String kind, List<String> words)
      throws NotImportableException {
    boolean isSpark = session.dialect() == Dialect.SPARK;
    Matcher ansi = ANSI.matcher(String.join("", words));
    Matcher setting = SETTING.matcher(String.join("", words));
    boolean namesCatalog =
        kind.matches("(use|set) catalog") && words.size() > 2 && !words.get(2).equals(".");
    if (isSpark && namesCatalog) {
      // A source has no catalog, so nothing is lost if the name is a variable.
      Optional<String> name = Optional.of(CharMatcher.anyOf("`'\"").trimFrom(words.get(2)));
      session = session.useCatalog(name.filter(each -> words.size() == 3), first.namespace());
    } else if (statement.obstacle().isPresent()) {
      throw new NotImportableException(statement.obstacle().get());
    } else if (ansi.matches()) {
      session = session.withAnsi(Optional.ofNullable(ansi.group(1)));
    } else if (isSpark && setting.matches()) {
      if (setting.group(1).equals("reset")) {
        settings.remove(setting.group(2));
      } else if (!TUNING.matcher(setting.group(2)).matches()) {
        settings.add(setting.group(2));
      }
    } else if (CONTAINER.matcher(kind).matches()) {
      collations.read(parser.tokens(statement.text()), session);
      if (kind.startsWith("alter")) {
        throw new NotImportableException("it is no CREATE FUNCTION");
      }
    } else if (words.get(0).equals("use")) {
      session = session.use(constantName(parse(statement), SyntaxNode::identifiers));
    } else if (kind.equals("drop function")) {
      standing.drop(functionStatement(statement, parse(statement), Optional.empty()));
    } else {
      throw new NotImportableException("it is no CREATE FUNCTION");
    }
  }

  private void define(Statement statement, String kind) {
    // Trino's manual shows a routine with neither CREATE nor WITH before it.
    Statement whole =
        kind.startsWith("function") ? statement.at(0, "CREATE " + statement.text()) : statement;
    ParsedText parsed = parser.statement(whole.text());
    if (parsed instanceof SyntaxError error) {
      refuse(whole, explain(whole, error), whole.lineAt(error.position()));
      return;
    }
    SyntaxNode tree = ((SyntaxNode) parsed).rules().get(0);
    try {
      if (kind.startsWith("with")) {
        defineInline(whole, tree);
      } else {
        standing.create(functionStatement(whole, tree, Optional.empty()));
      }
    } catch (NotImportableException e) {
      refuse(whole, String.valueOf(e.getMessage()), whole.line());
    }
  }

  /** Takes each function of a query's WITH clause as a statement of its own. */
  private void defineInline(Statement query, SyntaxNode tree) throws NotImportableException {
    List<String> earlier = new ArrayList<>();
    for (SyntaxNode function :
        tree.all().filter(node -> node.is("FunctionSpecification")).toList()) {
      Statement own =
          query.at(earlier.isEmpty() ? 0 : function.span().start(), "CREATE " + function.text());
      FunctionStatement statement =
          functionStatement(own, parse(own), Optional.of(List.copyOf(earlier)));
      standing.create(statement);
      earlier.add(statement.function().name());
    }
    if (earlier.isEmpty()) {
      report.otherStatement(Optional.empty());
    }
  }

  private FunctionStatement functionStatement(
      Statement statement, SyntaxNode tree, Optional<List<String>> inline)
      throws NotImportableException {
    Session.FullName name = session.resolve(constantName(tree, reader::name));
    List<String> notes = new ArrayList<>();
    collations.noteOn(name, tree).ifPresent(notes::add);
    for (String setting : Iterables.limit(settings, MAX_NOTED_SETTINGS)) {
      notes.add("it kept the setting %s of its session, and a call will not".formatted(setting));
    }
    if (statement.origin() == Statement.Origin.PYTHON_BLOCK) {
      notes.add("it stands in a block of Python, and is read as if that block ran");
    }
    return new FunctionStatement(
        statement, tree, session, name, reader.signature(tree), inline, notes);
  }

  private static List<Identifier> constantName(
      SyntaxNode tree, Function<SyntaxNode, List<Identifier>> reading)
      throws NotImportableException {
    List<Identifier> name = reading.apply(tree);
    if (name.isEmpty()
        || tree.child("IdentifierReference")
            .filter(each -> each.text().endsWith(")"))
            .isPresent()) {
      throw new NotImportableException("its name is worked out as it runs");
    }
    return name;
  }

  private SyntaxNode parse(Statement statement) throws NotImportableException {
    ParsedText parsed = parser.statement(statement.text());
    if (parsed instanceof SyntaxError error) {
      throw new NotImportableException(explain(statement, error));
    }
    return ((SyntaxNode) parsed).rules().get(0);
  }

  private void refuse(Statement statement, String why, int line) {
    if (!nameFunctionsIn(statement, why, Optional.of(line))) {
      report.functionNotTaken(
          new Problem(statement.file(), line, "a function is not taken: " + why));
    }
  }

  /** Reports each function that a statement seems to define, and says whether there was one. */
  private boolean nameFunctionsIn(Statement statement, String why, Optional<Integer> line) {
    List<FunctionMention> mentions = FunctionMention.in(statement.text(), statement.line());
    if (!mentions.isEmpty() && statement.obstacle().isEmpty()) {
      mentions = FunctionMention.in(withoutComments(statement.text()), statement.line());
    }
    for (FunctionMention mention : mentions) {
      String message = mention.name() + " is not taken: " + why;
      report.functionNotTaken(new Problem(statement.file(), line.orElse(mention.line()), message));
    }
    return !mentions.isEmpty();
  }

  private String withoutComments(String text) {
    StringBuilder blanked = new StringBuilder(CharMatcher.isNot('\n').replaceFrom(text, ' '));
    for (SyntaxNode token : parser.tokens(text)) {
      blanked.replace(token.span().start(), token.span().end(), token.text());
    }
    return blanked.toString();
  }

  /** Spark's parser would blame the syntax, or itself, for what only Databricks has. */
  private String explain(Statement statement, SyntaxError error) {
    if (error.isPastLimit() || session.dialect() != Dialect.SPARK) {
      return error.message();
    }
    if (error.message().contains("PARAMETER_MARKER") || statement.text().contains("${")) {
      return SparkReader.VARIABLE;
    }
    List<SyntaxNode> tokens = parser.tokens(statement.text());
    return IntStream.range(1, tokens.size())
        .filter(
            i ->
                tokens.get(i - 1).says("LANGUAGE") && tokens.get(i).says("PYTHON", "SCALA", "JAVA"))
        .mapToObj(i -> "its body is in " + tokens.get(i).text() + ", and not in SQL")
        .findFirst()
        .orElse(error.message());
  }

  private static String describe(String kind) {
    return "a statement that starts with "
        + Ascii.truncate(kind.replace("% ", "%").toUpperCase(Locale.ROOT), 40, "...");
  }
}
