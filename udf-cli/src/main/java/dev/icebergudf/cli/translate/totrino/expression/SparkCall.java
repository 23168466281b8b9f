package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.name;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.Variables;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of Spark's expressions as its rule sees it. Operands are translated when the rule asks for
 * them, and a rule may copy them freely: one that is large or volatile is then bound to a variable.
 */
public final class SparkCall {
  /** Kinds that never fail by themselves. NULLIF is left out, since Trino 483 cannot TRY it. */
  private static final Set<String> INFALLIBLE =
      Set.of(
          "Literal",
          "Parameter",
          "AttributeReference",
          "OuterReference",
          "NamedLambdaVariable",
          "GetStructField",
          "CreateArray",
          "Coalesce",
          "Nvl",
          "If",
          "EqualTo",
          "Concat",
          "Length",
          "Size",
          "Lower",
          "Upper",
          "StringTrim",
          "Substring",
          "StringReplace",
          "StringSplit",
          "RegExpExtract",
          "RegExpReplace");

  private final ExpressionTranslator translator;
  private final SparkNode node;
  private final @Nullable SparkCall parent;
  private final Facts facts;
  private final Map<SparkNode, Sql> operands = new LinkedHashMap<>();
  private boolean needsBinding;

  SparkCall(
      ExpressionTranslator translator, SparkNode node, @Nullable SparkCall parent, Facts facts) {
    this.translator = translator;
    this.node = node;
    this.parent = parent;
    this.facts = facts;
  }

  public SparkNode node() {
    return node;
  }

  public SparkNode child(int index) {
    return node.child(index);
  }

  public int arity() {
    return node.children().size();
  }

  public Optional<SparkCall> parent() {
    return Optional.ofNullable(parent);
  }

  public SourceBody body() {
    return translator.body();
  }

  public Scope scope() {
    return translator.scope();
  }

  /** Whether a parameter of this name needs the function's name before it here. */
  public boolean isHidden(String parameter) {
    return translator.hides(parameter);
  }

  public Facts facts() {
    return facts;
  }

  /** The type that Spark gave it. */
  public SqlType type() {
    return SparkTypes.of(node);
  }

  public SqlType typeOf(int index) {
    return SparkTypes.of(child(index));
  }

  public Bounds bounds(int index) {
    return bounds(child(index));
  }

  public Bounds bounds(SparkNode operand) {
    return BoundsAnalysis.of(operand, facts, body().ansi());
  }

  /** An operand, with the type that Spark gave it. */
  public Sql argument(int index) {
    return argument(child(index));
  }

  public Sql argument(SparkNode operand) {
    return Coercions.fit(loose(operand), SparkTypes.of(operand));
  }

  public List<Sql> arguments() {
    return node.children().stream().map(this::argument).toList();
  }

  /** An operand in any type that holds its value: see {@link Coercions}. */
  public Sql loose(int index) {
    return loose(child(index));
  }

  public Sql loose(SparkNode operand) {
    Sql value = loose(operand, facts);
    // A bare NULL would leave Trino to choose among a function's overloads.
    return value.isNullLiteral() ? Coercions.fit(value, SparkTypes.of(operand)) : value;
  }

  /** An operand that is reached only where some facts hold. A NULL stays bare. */
  public Sql loose(SparkNode operand, Facts holding) {
    Sql value = operands.get(operand);
    if (value == null) {
      value = translator.translate(operand, this, holding);
      operands.put(operand, value);
    }
    return value;
  }

  /** Operands of one type in Spark, with just the casts that Trino needs to treat them so too. */
  public List<Sql> unified(List<SparkNode> nodes) {
    return Coercions.unify(
        nodes.stream().map(each -> loose(each, facts)).toList(), SparkTypes.of(nodes.get(0)));
  }

  /** The value of an operand that must be a string literal. */
  public String text(int index, String role) {
    return loose(index).constant(String.class).orElseThrow(() -> notConstant(role));
  }

  /** The value of an operand that must be an integer literal. */
  public int integer(int index, String role) {
    return Math.toIntExact(loose(index).constant(Long.class).orElseThrow(() -> notConstant(role)));
  }

  private UntranslatableException notConstant(String role) {
    return refusal("its " + role + " must be a literal");
  }

  /** Whether the author's text for it starts with a match of a pattern, in any letter case. */
  public boolean isWritten(String regex) {
    return body().startsWith(node, regex);
  }

  /** The first of some names for one function in Trino, unless the author wrote another of them. */
  public String spelling(String... names) {
    return Stream.of(names)
        .filter(name -> isWritten(name + "\\s*\\("))
        .findFirst()
        .orElse(names[0]);
  }

  /** A lambda of the rule's own. */
  public Sql lambda(String variable, SqlType type, UnaryOperator<Sql> body) {
    Sql name = body().variables().variable(variable, type);
    return lambda(List.of(name), body.apply(name));
  }

  /** A lambda of the rule's own, over variables from {@link Variables#variable}. */
  public Sql lambda(List<Sql> variables, Sql body) {
    // Trino takes no subquery or aggregate in a lambda, and would evaluate a volatile call anew.
    needsBinding |= !body.traits().isEmpty();
    return Expressions.lambda(variables, body);
  }

  /** An operand that is a lambda of the author's. Its body has the type that Spark gave it. */
  public Sql function(int index) {
    return function(index, UnaryOperator.identity());
  }

  /** As {@link #function(int)}, with a change to its body. */
  public Sql function(int index, UnaryOperator<Sql> change) {
    SparkNode function = child(index);
    List<Sql> variables = new ArrayList<>();
    for (SparkNode variable : function.nodes("arguments")) {
      SqlType type = SparkTypes.of(variable);
      String name = variable.text("name");
      variables.add(
          function.flag("hidden") ? body().variables().variable(name, type) : name(name, type));
    }
    Sql result = translator.translateLambda(function, variables, this);
    Sql exact = Coercions.fit(result, SparkTypes.of(function.child(0)));
    return Expressions.lambda(variables, change.apply(exact));
  }

  /** NULL where the operation itself fails. An operand that fails still does, as in Spark. */
  public Sql attempt(Sql operation) {
    needsBinding |=
        !operation.traits().isEmpty() || operands.keySet().stream().anyMatch(SparkCall::canFail);
    return call("TRY", operation).typed(operation.type()).orNull();
  }

  private static boolean canFail(SparkNode node) {
    boolean isSafeCast =
        node.is("Cast") && Coercions.isImplicit(SparkTypes.of(node.child(0)), SparkTypes.of(node));
    return !(isSafeCast || INFALLIBLE.contains(node.kind()))
        || node.children().stream().distinct().anyMatch(SparkCall::canFail);
  }

  public void note(Difference difference) {
    body().note(difference, located());
  }

  public UntranslatableException refusal(String reason) {
    return body().refusal(located(), reason);
  }

  /** Refuses the expression unless something holds. */
  public void require(boolean condition, String reason) {
    if (!condition) {
      throw refusal(reason);
    }
  }

  /** A node that Spark made up is reported as the nearest one that the author wrote. */
  private SparkNode located() {
    return node.span().equals(SparkNode.Span.NONE) && parent != null ? parent.located() : node;
  }

  boolean hasNullableOperand() {
    return operands.values().stream().anyMatch(Sql::nullable);
  }

  Sql apply(RuleTable.Rule rule) {
    Sql plain = rule.apply(this);
    List<SparkNode> nodes = List.copyOf(operands.keySet());
    List<Sql> values = List.copyOf(operands.values());
    // An aggregate, a window function or a subquery of the rule's own cannot move into a lambda.
    boolean canBind =
        Stream.of(Sql.Trait.AGGREGATE, Sql.Trait.WINDOW, Sql.Trait.SUBQUERY)
            .allMatch(
                trait -> !plain.has(trait) || values.stream().anyMatch(each -> each.has(trait)));
    if (!canBind || !(needsBinding || Variables.copiesTooMuch(plain, values))) {
      return plain;
    }
    return body()
        .variables()
        .bind(
            values,
            variables -> {
              IntStream.range(0, nodes.size())
                  .forEach(i -> operands.put(nodes.get(i), variables.get(i)));
              return rule.apply(this);
            });
  }

  /** Whether it is the condition of a filter, or a term of one. */
  public boolean isFilter() {
    return parent()
        .filter(
            parent ->
                parent.node().is("Filter")
                    || (parent.node().is("And", "Or", "Not", "Between") && parent.isFilter()))
        .isPresent();
  }
}
