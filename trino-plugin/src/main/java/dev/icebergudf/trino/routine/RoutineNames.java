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
 * current catalog, and {@code function.parameter}. The context is the lambdas' variables in scope.
 *
 * <p>It also names the routine's variables. Before Trino 481, a routine finds a variable by the
 * planner's symbol for it, which has lost any sign and any ending such as {@code _1}. So {@code
 * x_1} would fail, or read {@code x}. Our own names are of letters and digits alone.
 */
final class RoutineNames extends ExpressionRewriter<Set<String>> {
  private final Overload overload;
  private final String function;
  private final List<String> parameters;
  private final String prefix;
  private final Predicate<SchemaFunctionName> exists;

  RoutineNames(Overload overload, Predicate<SchemaFunctionName> exists) {
    this.overload = overload;
    this.function = overload.identifier().name().toLowerCase(ROOT);
    this.parameters = BodyParser.parameterNames(overload);
    this.prefix = unusedPrefix(overload.body().sql().toLowerCase(ROOT) + parameters);
    this.exists = exists;
  }

  /** Refuses a name that is no variable. Trino would too, but without naming the function. */
  static void check(Overload overload) {
    new RoutineNames(overload, name -> false).qualified();
  }

  Expression qualified() {
    return ExpressionTreeRewriter.rewriteWith(this, BodyParser.parseScalar(overload), Set.of());
  }

  /** The variable for a parameter. It keeps its name on a release whose callers can use that. */
  String variable(String parameter) {
    return SpiRelease.namesParameters()
        ? parameter
        : ownVariable("p" + parameters.indexOf(parameter));
  }

  /** The variable that {@code function.parameter} becomes, which no lambda can hide. */
  String qualifiedAlias(String parameter) {
    return ownVariable("q" + parameters.indexOf(parameter));
  }

  /** A name that the body does not have. */
  String ownVariable(String role) {
    return prefix + role;
  }

  private static String unusedPrefix(String text) {
    String prefix = "udf";
    while (text.contains(prefix)) {
      prefix += "x";
    }
    return prefix;
  }

  @Override
  public Expression rewriteIdentifier(
      Identifier node, Set<String> variables, ExpressionTreeRewriter<Set<String>> tree) {
    String name = node.getValue().toLowerCase(ROOT);
    if (!isVariable(name, variables)) {
      throw overload.invalidBody("'%s' is not a parameter".formatted(node.getValue()));
    }
    return variables.contains(name) ? node : new Identifier(variable(name), true);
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
        && !isVariable(function, variables)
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

  private boolean isVariable(String name, Set<String> variables) {
    return variables.contains(name) || parameters.contains(name);
  }

  private boolean isMethodCall(List<String> parts, Set<String> variables) {
    return isVariable(parts.getFirst(), variables)
        && !exists.test(new SchemaFunctionName(parts.getFirst(), parts.getLast()));
  }
}
