package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Expressions.name;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.Limits;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.invocation.Operands;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.function.UnaryOperator;

/** The arguments of a call in the parse tree. */
record NodeOperands(Context context, List<SyntaxNode> nodes, Scope scope, OnError onError)
    implements Operands {
  @Override
  public int size() {
    return nodes.size();
  }

  @Override
  public boolean isLambda(int position) {
    return Syntax.unwrap(nodes.get(position)).is("Lambda");
  }

  @Override
  public Value value(int position) {
    return context.expressions().translate(nodes.get(position), scope, onError);
  }

  @Override
  public Value lambda(int position, List<Value> variables, UnaryOperator<Value> finish) {
    SyntaxNode node = Syntax.unwrap(nodes.get(position));
    List<String> names = node.ownIdentifiers().stream().map(Identifier::text).toList();
    if (names.size() != variables.size()) {
      throw Context.refusal(node, "the NULL that it is applied to needs a cast");
    }
    // The state of a reduction is found by translating its lambda again, so depth multiplies time.
    if (node.ancestors().filter(each -> each.is("Lambda")).count() >= Limits.MAX_LAMBDA_DEPTH) {
      throw Context.refusal(node, "lambdas nest more than " + Limits.MAX_LAMBDA_DEPTH + " deep");
    }
    List<Column> columns =
        Streams.zip(
                names.stream(), variables.stream(), (name, value) -> new Column("", name, value))
            .toList();
    Scope inner = scope.with(Scope.Kind.INPUTS, columns);
    Value body =
        finish.apply(
            context.expressions().translate(Syntax.last(node), inner, onError.whereNullIsRead()));
    return body.as(
        Expressions.lambda(names.stream().map(each -> name(each, UNKNOWN)).toList(), body.sql()));
  }
}
