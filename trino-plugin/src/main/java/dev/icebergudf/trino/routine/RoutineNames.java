package dev.icebergudf.trino.routine;

import static java.util.Locale.ROOT;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.shim.SpiRelease;
import dev.icebergudf.trino.sql.BodyParser;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.sql.tree.DereferenceExpression;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.ExpressionRewriter;
import io.trino.sql.tree.ExpressionTreeRewriter;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.GenericDataType;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.LambdaExpression;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.RowDataType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Rewrites the two kinds of name that a routine cannot resolve: {@code ns.f()}, since it has no
 * current catalog, and {@code function.parameter}. The context is the variables in scope.
 */
final class RoutineNames extends ExpressionRewriter<Set<String>> {
  private final Overload overload;
  private final String function;
  private final Set<String> parameters;
  private final Predicate<SchemaFunctionName> exists;

  RoutineNames(Overload overload, Predicate<SchemaFunctionName> exists) {
    this.overload = overload;
    this.function = overload.identifier().name().toLowerCase(ROOT);
    this.parameters = Set.copyOf(BodyParser.parameterNames(overload));
    this.exists = exists;
  }

  /** Refuses a name that is no variable. Trino would too, but without naming the function. */
  static void check(Overload overload) {
    new RoutineNames(overload, name -> false).qualified();
  }

  Expression qualified() {
    return ExpressionTreeRewriter.rewriteWith(this, BodyParser.parseScalar(overload), parameters);
  }

  /** The variable that {@code function.parameter} becomes. */
  String qualifiedAlias(String parameter) {
    return function + "." + parameter;
  }

  @Override
  public Expression rewriteIdentifier(
      Identifier node, Set<String> variables, ExpressionTreeRewriter<Set<String>> tree) {
    if (!variables.contains(node.getValue().toLowerCase(ROOT))) {
      throw overload.invalidBody("'%s' is not a parameter".formatted(node.getValue()));
    }
    return node;
  }

  @Override
  public Expression rewriteGenericDataType(
      GenericDataType node, Set<String> variables, ExpressionTreeRewriter<Set<String>> tree) {
    return node;
  }

  @Override
  public Expression rewriteRowDataType(
      RowDataType node, Set<String> variables, ExpressionTreeRewriter<Set<String>> tree) {
    return node;
  }

  @Override
  public Expression rewriteLambdaExpression(
      LambdaExpression node, Set<String> variables, ExpressionTreeRewriter<Set<String>> tree) {
    Set<String> inner = new HashSet<>(variables);
    node.getArguments().forEach(each -> inner.add(each.getName().getValue().toLowerCase(ROOT)));
    return tree.defaultRewrite(node, inner);
  }

  @Override
  public Expression rewriteDereferenceExpression(
      DereferenceExpression node, Set<String> variables, ExpressionTreeRewriter<Set<String>> tree) {

    String field = node.getField().map(name -> name.getValue().toLowerCase(ROOT)).orElse("");
    if (node.getBase() instanceof Identifier base
        && base.getValue().toLowerCase(ROOT).equals(function)
        && !variables.contains(function)
        && parameters.contains(field)) {
      return new Identifier(qualifiedAlias(field), true);
    }
    return tree.defaultRewrite(node, variables);
  }

  @Override
  public Expression rewriteFunctionCall(
      FunctionCall node, Set<String> variables, ExpressionTreeRewriter<Set<String>> tree) {
    FunctionCall call = tree.defaultRewrite(node, variables);
    List<String> parts = call.getName().getParts();
    if (parts.size() != 2 || isMethodCall(parts, variables)) {
      return call;
    }
    return SpiRelease.rename(
        call, QualifiedName.of(overload.catalog(), parts.getFirst(), parts.getLast()));
  }

  private boolean isMethodCall(List<String> parts, Set<String> variables) {
    return variables.contains(parts.getFirst())
        && !exists.test(new SchemaFunctionName(parts.getFirst(), parts.getLast()));
  }
}
