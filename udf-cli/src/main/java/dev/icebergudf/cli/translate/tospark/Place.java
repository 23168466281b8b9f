package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.pattern.UnsupportedPatternException;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.Variables;
import dev.icebergudf.cli.translate.tospark.invocation.Grouping;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.invocation.Operands;
import dev.icebergudf.cli.translate.tospark.invocation.Rule;
import dev.icebergudf.cli.translate.tospark.invocation.Site;
import dev.icebergudf.cli.translate.tospark.rules.Rules;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.function.Function;

/** A node of the original, at which rules are applied. */
record Place(Context context, SyntaxNode node, Scope scope, OnError onError) implements Site {
  Rule rule(String name) {
    return Rules.find(name).orElseThrow(() -> Context.noRule(node));
  }

  /** Applies a rule to operands that are still to be translated. */
  Value applyTo(String name, List<SyntaxNode> operands) {
    Rule rule = rule(name);
    return apply(name, rule.reader().apply(operands(rule.kind(), operands)), Grouping.NONE);
  }

  Operands operands(Rule.Kind kind, List<SyntaxNode> nodes) {
    return switch (kind) {
      case STRICT, EAGER -> new NodeOperands(context, nodes, scope, onError);
      case READS_NULL -> new NodeOperands(context, nodes, scope, onError.whereNullIsRead());
      case OVER_ROWS -> new NodeOperands(context, nodes, scope.ofRows(), OnError.RAISE);
    };
  }

  Value apply(String name, Value... operands) {
    return apply(name, List.of(operands), Grouping.NONE);
  }

  Value apply(String name, List<Value> operands, Grouping grouping) {
    Rule rule = rule(name);
    context.use(name);
    Function<List<Value>, Value> writer =
        values -> write(rule, new Invocation(name, values, onError, grouping, this));
    Value result;
    try {
      // An aggregate cannot stand in the lambda that would bind its operands.
      result =
          rule.kind() == Rule.Kind.OVER_ROWS
              ? writer.apply(operands)
              : share(context.variables(), operands, writer);
    } catch (UnsupportedPatternException e) {
      throw refusal("there is no rule for " + e.getMessage());
    }
    Context.checkType(node, result.type());
    Sql sql =
        context.fallible().contains(node) ? result.sql().with(Sql.Trait.FALLIBLE) : result.sql();
    return result.as(sql).withTimesOf(operands);
  }

  private static Value write(Rule rule, Invocation use) {
    Value result = rule.writer().apply(use);
    List<Sql> operands = use.arguments().stream().map(Value::sql).toList();
    return rule.kind() == Rule.Kind.STRICT
        ? result.as(EvaluationOrder.keep(result.sql(), operands))
        : result;
  }

  @Override
  public void canFail() {
    context.fallible().add(node);
  }

  @Override
  public Value share(List<Value> operands, Function<List<Value>, Value> rule) {
    return share(context.innerVariables(), operands, rule);
  }

  private static Value share(
      Variables variables, List<Value> operands, Function<List<Value>, Value> rule) {
    Value plain = rule.apply(operands);
    List<Sql> texts = operands.stream().map(Value::sql).toList();
    if (!Variables.copiesTooMuch(plain.sql(), texts)) {
      return plain;
    }
    return plain.as(
        variables.bind(
            texts,
            bound ->
                rule.apply(Streams.zip(operands.stream(), bound.stream(), Value::as).toList())
                    .sql()));
  }

  @Override
  public void note(Difference difference) {
    context.note(difference, node);
  }

  @Override
  public UntranslatableException refusal(String reason) {
    return Context.refusal(node, reason);
  }

  @Override
  public Sql variable(String wish) {
    return context.variables().variable(wish, UNKNOWN);
  }

  @Override
  public boolean isParameter(Sql.Name name) {
    return scope
        .find(name.parts())
        .filter(found -> found.kind() == Scope.Kind.PARAMETERS)
        .isPresent();
  }

  @Override
  public void confirm(String expression, SqlType type) {
    context.analyzer().expect(expression, type);
  }
}
