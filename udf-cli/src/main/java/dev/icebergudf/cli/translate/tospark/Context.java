package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.library.Callees;
import dev.icebergudf.cli.syntax.Alias;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.Draft;
import dev.icebergudf.cli.translate.Limits;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.Variables;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.LetterCase;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the parts of the translator share while they work on one body. */
final class Context {
  private final Original original;
  private final Draft draft;
  private final Analyzer analyzer;
  private final Variables variables;
  private final Variables innerVariables;
  private final Map<Integer, Name> rowCounts = new HashMap<>();
  private final Set<String> outputNames = new HashSet<>();
  private final Callees callees;
  private final Set<SyntaxNode> fallible = new HashSet<>();
  private int depth;

  Context(Original original, Body body, Draft draft, Analyzer analyzer) {
    this.original = original;
    this.draft = draft;
    this.analyzer = analyzer;
    this.variables = new Variables(Dialect.SPARK, original.sql());
    String bound =
        Stream.of("v", "v1", "v2")
            .map(wish -> " " + variables.variable(wish, UNKNOWN))
            .collect(joining());
    this.innerVariables = new Variables(Dialect.SPARK, original.sql() + bound);
    this.callees = new Callees(original.library().keySet());
    body.rowCounts().forEach(count -> rowCounts.put(count.span().start(), count));
    body.aliases().stream()
        .filter(alias -> alias.kind() == Alias.Kind.OUTPUT)
        .forEach(alias -> outputNames.add(LetterCase.fold(alias.name().text())));
  }

  static UntranslatableException refusal(SyntaxNode node, String reason) {
    return new UntranslatableException(node.text(), node.span().start(), reason);
  }

  static UntranslatableException noRule(SyntaxNode node) {
    return refusal(node, "there is no rule for it");
  }

  static void checkType(SyntaxNode node, SqlType type) {
    Optional<SqlType> missing = Types.missingInSpark(type);
    if (missing.isPresent()) {
      throw refusal(node, "Spark has no type " + missing.get().spell(Dialect.TRINO));
    }
  }

  Original original() {
    return original;
  }

  Analyzer analyzer() {
    return analyzer;
  }

  Callees callees() {
    return callees;
  }

  Variables variables() {
    return variables;
  }

  /** For a binding within a rule, which must not hide one around the rule. */
  Variables innerVariables() {
    return innerVariables;
  }

  ExpressionTranslator expressions() {
    return new ExpressionTranslator(this);
  }

  QueryTranslator queries() {
    return new QueryTranslator(this);
  }

  void use(String rule) {
    draft.use(rule);
  }

  void note(Difference difference, SyntaxNode node) {
    draft.note(difference, node.text(), node.span().start());
  }

  /** The nodes whose rules have written something that can fail. */
  Set<SyntaxNode> fallible() {
    return fallible;
  }

  Scope parameters() {
    String function = original.function().name();
    return Scope.ofParameters(
        original.overload().parameters().stream()
            .map(
                each ->
                    new Column(
                        function, each.name(), Value.of(NULL, analyzer.types().of(each.type()))))
            .toList());
  }

  /** The parameter that a number stands in for, in a LIMIT, an OFFSET or a frame. */
  Optional<Name> rowCountAt(SyntaxNode number) {
    return Optional.ofNullable(rowCounts.get(number.span().start()));
  }

  /** Whether an item of a SELECT list has a name. Spark lets the items after it see that name. */
  boolean isOutputName(String name) {
    return outputNames.contains(LetterCase.fold(name));
  }

  /** Does work one level further down the tree. */
  <T> T below(SyntaxNode node, Supplier<T> work) {
    if (++depth > Limits.MAX_DEPTH) {
      throw refusal(node, "it is more than " + Limits.MAX_DEPTH + " levels deep");
    }
    T result = work.get();
    depth--;
    return result;
  }
}
