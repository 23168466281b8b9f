package dev.icebergudf.trino.inliner.table;

import static io.trino.spi.StandardErrorCode.COLUMN_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.EXPRESSION_NOT_CONSTANT;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.sql.analyzer.ExpressionTreeUtils.extractLocation;
import static io.trino.sql.analyzer.SemanticExceptions.semanticException;

import dev.icebergudf.trino.inliner.body.DetachedExpression;
import dev.icebergudf.trino.inliner.bridge.Caller;
import io.trino.spi.TrinoException;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Constant;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Parameter;
import io.trino.sql.tree.TableFunctionArgument;
import io.trino.sql.tree.TableFunctionInvocation;
import io.trino.sql.util.AstUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The arguments of a call of a table function. Each is evaluated once, while it is analyzed. */
final class TableArguments {
  private static final String NO_COLUMNS =
      "in Trino, a table function's argument cannot depend on a column";

  private final TableFunctionInvocation call;
  private final Analysis statement;
  private final List<DetachedExpression> analyzed = new ArrayList<>();

  TableArguments(Caller caller, Analysis statement, Scope scope, TableFunctionInvocation call) {
    this.call = call;
    this.statement = statement;
    for (TableFunctionArgument argument : call.getArguments()) {
      analyzed.add(naming(argument, () -> analyze(caller, scope, argument)));
    }
  }

  List<Optional<String>> names() {
    return call.getArguments().stream()
        .map(argument -> argument.getName().map(Identifier::getValue))
        .toList();
  }

  List<Type> types() {
    return analyzed.stream().map(DetachedExpression::type).toList();
  }

  /** The values in the order of the parameters; nothing if DESCRIBE leaves a marker unbound. */
  Optional<List<Constant>> evaluate(List<Type> parameters, List<Integer> positions) {
    if (statement.isDescribe() && AstUtils.preOrder(call).anyMatch(Parameter.class::isInstance)) {
      describeMarkers(parameters, positions);
      return Optional.empty();
    }
    List<Constant> values = new ArrayList<>();
    for (int position : positions) {
      Type type = parameters.get(values.size());
      values.add(
          naming(call.getArguments().get(position), () -> analyzed.get(position).evaluate(type)));
    }
    return Optional.of(values);
  }

  private void describeMarkers(List<Type> parameters, List<Integer> positions) {
    for (int i = 0; i < positions.size(); i++) {
      analyzed.get(positions.get(i)).describeMarkers(statement, parameters.get(i));
    }
  }

  private DetachedExpression analyze(Caller caller, Scope scope, TableFunctionArgument argument) {
    if (!(argument.getValue() instanceof Expression tree)) {
      throw semanticException(
          INVALID_FUNCTION_ARGUMENT, argument, "expected a value, not a table or a descriptor");
    }
    DetachedExpression value =
        DetachedExpression.analyzeWithMarkers(caller, scope, tree, statement);
    if (value.readsColumns()) {
      throw semanticException(EXPRESSION_NOT_CONSTANT, argument, NO_COLUMNS);
    }
    return value;
  }

  private <T> T naming(TableFunctionArgument argument, Supplier<T> step) {
    try {
      return step.get();
    } catch (TrinoException e) {
      String hint =
          e.getErrorCode().equals(COLUMN_NOT_FOUND.toErrorCode()) ? "; " + NO_COLUMNS : "";
      throw new TrinoException(
          e::getErrorCode,
          extractLocation(argument),
          "Invalid argument for table function %s: %s%s"
              .formatted(call.getName(), e.getRawMessage(), hint),
          e);
    }
  }
}
