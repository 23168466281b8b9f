package dev.icebergudf.cli.syntax;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.icebergudf.engine.body.BodyRules;
import dev.icebergudf.engine.body.BodyText;
import dev.icebergudf.engine.body.InvalidBodyException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one body. The two grammars have a common ancestor, and this is what they still share. */
abstract sealed class BodyReader permits TrinoBodyReader, SparkBodyReader {
  final Parser parser;
  final Heading heading;
  final String sql;

  final List<SyntaxNode> tokens;
  final BodyText text;

  final List<Call> calls = new ArrayList<>();
  final List<Name> references = new ArrayList<>();
  final List<Name> rowCounts = new ArrayList<>();
  private final List<Name> tables = new ArrayList<>();
  private final List<Alias> aliases = new ArrayList<>();
  private final List<Literal> literals = new ArrayList<>();

  BodyReader(Parser parser, Heading heading, String sql, int finalSemicolons) {
    this.parser = parser;
    this.heading = heading;
    this.sql = sql;
    this.tokens = parser.tokens(sql);
    this.text =
        new BodyText(
            sql,
            Lists.transform(
                tokens, each -> new BodyText.Token(each.span().start(), each.span().end())),
            finalSemicolons);
  }

  /** Throws {@link InvalidBodyException} if the body does not parse. */
  abstract SyntaxNode parse();

  /** Why a body cannot hold a node, if the engine's grammar takes it and the plugin does not. */
  abstract Optional<String> objection(SyntaxNode node);

  /** Notes the calls, references and aliases that a node is, in the engine's own rules. */
  abstract void visit(SyntaxNode node);

  final ParsedBody read() {
    try {
      return text.size() == 0 ? new SyntaxError("the body is empty", 0) : read(parse());
    } catch (InvalidBodyException e) {
      return new SyntaxError(String.valueOf(e.getMessage()), e.position());
    }
  }

  static SyntaxNode treeOf(ParsedText parsed) {
    if (parsed instanceof SyntaxError error) {
      throw new InvalidBodyException(error.message(), error.position(), null);
    }
    return (SyntaxNode) parsed;
  }

  private ParsedBody read(SyntaxNode root) {
    Span span = tokens.get(0).span().through(tokens.get(text.size() - 1).span());
    boolean isQuery = root.is("SingleStatement");
    if (isQuery && root.child("StatementDefault").isEmpty()) {
      return new SyntaxError(BodyRules.STATEMENT, span.start());
    }
    for (SyntaxNode node : root.all().toList()) {
      Optional<String> objection = objection(node);
      if (objection.isPresent()) {
        return new SyntaxError(objection.get(), node.span().start());
      }
      visitShared(node);
      visit(node);
    }
    references.sort(Comparator.comparingInt(name -> name.span().start()));
    aliases.sort(Comparator.comparingInt(alias -> alias.name().span().start()));
    return new Body(
        sql,
        span,
        isQuery,
        root.all().filter(node -> node.is("Query")).map(SyntaxNode::span).toList(),
        List.copyOf(calls),
        List.copyOf(references),
        List.copyOf(rowCounts),
        List.copyOf(tables),
        List.copyOf(aliases),
        List.copyOf(literals));
  }

  final void declare(Alias.Kind kind, List<Identifier> names) {
    names.forEach(name -> aliases.add(new Alias(kind, name)));
  }

  /** Notes a name that stands for a value at a node, unless it is a lambda's variable there. */
  final void refer(SyntaxNode node, List<Identifier> name) {
    if (node.scopes()
        .filter(each -> each.is("Lambda"))
        .flatMap(lambda -> lambda.ownIdentifiers().stream())
        .noneMatch(variable -> variable.is(name.get(0).text()))) {
      references.add(new Name(name));
      if (countsRows(node)) {
        rowCounts.add(new Name(name));
      }
    }
  }

  private static boolean countsRows(SyntaxNode reference) {
    return reference
        .scopes()
        .takeWhile(each -> !each.is("Query"))
        .anyMatch(
            each ->
                each.is("FrameBound", "BoundedFrame")
                    || (each.is("Expression")
                        && each.previous()
                            .filter(word -> word.says("LIMIT", "OFFSET"))
                            .isPresent()));
  }

  /** The names in brackets that a node gives to columns. */
  static List<Identifier> columnNames(SyntaxNode node) {
    return node.child("ColumnAliases", "IdentifierList")
        .map(SyntaxNode::identifiers)
        .orElse(List.of());
  }

  /** Reads a qualified name. Spark's {@code IDENTIFIER('a.b')} holds one in a string. */
  static Name name(SyntaxNode node) {
    List<Identifier> identifiers =
        node.string()
            .map(
                text ->
                    Splitter.on('.')
                        .trimResults(CharMatcher.is('`'))
                        .splitToStream(text)
                        .map(part -> new Identifier(part, node.span()))
                        .toList())
            .orElseGet(node::identifiers);
    return new Name(identifiers.isEmpty() ? List.of(node.identifier()) : identifiers);
  }

  static <T> T last(List<T> items) {
    return items.get(items.size() - 1);
  }

  private void visitShared(SyntaxNode node) {
    switch (node.kind()) {
      case "ColumnReference" -> refer(node, withFields(node));
      case "Lambda" -> declare(Alias.Kind.VARIABLE, node.ownIdentifiers());
      case "NamedQuery" -> {
        declare(Alias.Kind.QUERY, node.ownIdentifiers());
        declare(Alias.Kind.COLUMN, columnNames(node));
      }
      case "AliasedRelation", "TableAlias" -> {
        declare(Alias.Kind.RELATION, node.ownIdentifiers());
        declare(Alias.Kind.COLUMN, columnNames(node));
      }
      case "SelectSingle", "NamedExpression" -> declare(Alias.Kind.OUTPUT, aliasesOf(node));
      case "TableName", "Table" -> {
        Name table = name(node.rules().get(0));
        if (table.parts().size() > 1 || !seesQuery(node, table.first())) {
          tables.add(table);
        }
      }
      case "Literals", "ConstantDefault" -> literals.add(literal(node.rules().get(0)));
      default -> {}
    }
  }

  private static List<Identifier> withFields(SyntaxNode column) {
    List<Identifier> name = new ArrayList<>(column.identifiers());
    column
        .ancestors()
        .takeWhile(each -> each.is("Dereference"))
        .forEach(field -> name.addAll(field.ownIdentifiers()));
    return name;
  }

  /** A query of a WITH clause is seen after its own end, or everywhere in a recursive clause. */
  private static boolean seesQuery(SyntaxNode table, Identifier name) {
    return table
        .scopes()
        .flatMap(each -> each.child("With", "Ctes").stream())
        .anyMatch(
            with ->
                with.children("NamedQuery").stream()
                    .filter(query -> query.ownIdentifiers().get(0).is(name.text()))
                    .anyMatch(
                        query ->
                            query.span().end() <= table.span().start()
                                || with.children().get(1).says("RECURSIVE")));
  }

  private static Literal literal(SyntaxNode node) {
    Literal.Kind kind =
        switch (node.kind()) {
          case "NullLiteral" -> Literal.Kind.NULL;
          case "BooleanLiteral" -> Literal.Kind.BOOLEAN;
          case "NumericLiteral" -> Literal.Kind.NUMBER;
          case "StringLiteral" -> Literal.Kind.STRING;
          case "TypeConstructor" -> Literal.Kind.TYPED;
          default -> Literal.Kind.OTHER;
        };
    String value =
        switch (kind) {
          case STRING, TYPED -> node.string().orElseThrow();
          case NUMBER ->
              node.all().filter(SyntaxNode::isToken).map(SyntaxNode::text).collect(joining());
          case NULL, BOOLEAN, OTHER -> node.text();
        };
    return new Literal(kind, value, node.span());
  }

  private static List<Identifier> aliasesOf(SyntaxNode item) {
    return Stream.concat(item.ownIdentifiers().stream(), columnNames(item).stream()).toList();
  }
}
