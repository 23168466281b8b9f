package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static java.util.Objects.requireNonNull;

import dev.icebergudf.cli.translate.Limits;
import dev.icebergudf.cli.translate.pattern.UnsupportedPatternException;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.sandbox.plan.SparkNode;
import dev.icebergudf.sandbox.plan.SparkType;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates the expressions that stand in one {@link Scope}, each by the rule for its kind. */
public final class ExpressionTranslator {
  /** Kinds that are null only for a null operand, so that what is known of those carries over. */
  private static final Set<String> NULL_FOR_NULL =
      Set.of(
          "Concat", "Length", "Lower", "Upper", "StringTrim", "Substring", "StringReplace", "Abs");

  private final SourceBody body;
  private final Scope scope;
  private final Map<Long, Sql> lambdaVariables = new HashMap<>();

  /** Spark shares an operand that it needs twice, as in NULLIF, and it is translated once. */
  private final Map<SparkNode, Sql> translated = new HashMap<>();

  public ExpressionTranslator(SourceBody body, Scope scope) {
    this.body = body;
    this.scope = scope;
  }

  /** The result may be loose: see {@link Coercions}. */
  public Sql translate(SparkNode node) {
    return translate(node, null, Facts.NONE);
  }

  /** As {@link #translate}, for a condition that may be used to skip files. */
  public Sql translateFilter(SparkNode node) {
    SparkNode filter =
        new SparkNode("Filter", SparkType.VOID, false, node.span(), List.of(node), Map.of());
    return translate(node, new SparkCall(this, filter, null, Facts.NONE), Facts.NONE);
  }

  SourceBody body() {
    return body;
  }

  Scope scope() {
    return scope;
  }

  /** Translates the body of a lambda, whose variables have the given spellings. */
  Sql translateLambda(SparkNode function, List<Sql> variables, SparkCall parent) {
    List<SparkNode> arguments = function.nodes("arguments");
    for (int i = 0; i < arguments.size(); i++) {
      lambdaVariables.put(arguments.get(i).number("exprId"), variables.get(i));
    }
    Sql result = translate(function.child(0), parent, parent.facts());
    arguments.forEach(argument -> lambdaVariables.remove(argument.number("exprId")));
    return result;
  }

  /** Whether a column, an alias or a lambda's variable could hide a parameter of this name. */
  boolean hides(String name) {
    return scope.hides(name)
        || lambdaVariables.values().stream()
            .anyMatch(
                each ->
                    each.form() instanceof Sql.Name own
                        && own.parts().get(0).equalsIgnoreCase(name));
  }

  Sql translate(SparkNode node, @Nullable SparkCall parent, Facts facts) {
    Sql known = translated.get(node);
    if (known != null) {
      return known;
    }
    SparkCall call = new SparkCall(this, node, parent, facts);
    if (SparkTypes.of(node).contains(SqlType.Other.class::isInstance)) {
      throw call.refusal(
          "there is no rule for a value of type " + SparkTypes.of(node).spell(Dialect.SPARK));
    }
    Sql result =
        switch (node.kind()) {
          case "Alias" -> call.loose(0);
          case "AttributeReference" -> scope.column(node);
          case "OuterReference" -> scope.column(node.node("e"));
          case "NamedLambdaVariable" -> requireNonNull(lambdaVariables.get(node.number("exprId")));
          default -> applyRule(call);
        };
    if (result.layout().width() > Limits.MAX_OUTPUT_LENGTH) {
      throw call.refusal("its translation would be too long");
    }
    if (!result.isConstant()) {
      result = result.type() == UNKNOWN ? result.typed(call.type()) : result;
      result = result.withNullable(isNullable(call, facts));
    }
    if (!node.children().isEmpty()) {
      translated.put(node, result);
    }
    return result;
  }

  private Sql applyRule(SparkCall call) {
    RuleTable.Entry entry =
        body.rules()
            .find(call.node().kind())
            .orElseThrow(() -> call.refusal("there is no rule for it"));
    body.draft().use(entry.name());
    try {
      return call.apply(entry.rule());
    } catch (UnsupportedPatternException e) {
      throw call.refusal("Trino has no match for " + e.getMessage());
    }
  }

  private static boolean isNullable(SparkCall call, Facts facts) {
    SparkNode node = call.node();
    boolean followsOperands =
        NULL_FOR_NULL.contains(node.kind())
            || (node.is("Cast") && Coercions.isImplicit(call.typeOf(0), call.type()));
    return node.nullable()
        && !facts.isNotNull(node)
        && (!followsOperands || call.hasNullableOperand());
  }
}
