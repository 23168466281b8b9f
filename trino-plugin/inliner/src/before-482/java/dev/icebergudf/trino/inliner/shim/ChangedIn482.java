package dev.icebergudf.trino.inliner.shim;

import static io.trino.spi.function.OperatorType.EQUAL;
import static io.trino.spi.function.OperatorType.IDENTICAL;
import static io.trino.spi.function.OperatorType.LESS_THAN;
import static io.trino.spi.function.OperatorType.LESS_THAN_OR_EQUAL;

import io.trino.Session;
import io.trino.operator.scalar.TryFunction;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.OperatorType;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.analyzer.TypeSignatureProvider;
import io.trino.sql.ir.Between;
import io.trino.sql.ir.Comparison;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrExpressions;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.LambdaArgumentDeclaration;
import io.trino.sql.tree.NodeRef;
import io.trino.type.TypeCoercion;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What changed in Trino 482, as it was before: a scalar's arguments have no names, and there is no
 * Let.
 */
public abstract class ChangedIn482 extends ChangedIn481 {
  public static final Optional<String> ARGUMENT_ORDER_FIELD = Optional.empty();
  public static final Optional<String> METHOD_CALL_RESOLVER = Optional.empty();
  public static final String TRY_FUNCTION = TryFunction.NAME;

  public static List<io.trino.sql.tree.Expression> arguments(FunctionCall call) {
    return call.getArguments();
  }

  public static List<Optional<String>> argumentNames(FunctionCall call) {
    return Collections.nCopies(call.getArguments().size(), Optional.empty());
  }

  public static boolean hasParameters(FunctionMetadata function, Set<String> names) {
    return names.isEmpty();
  }

  public static Optional<LetBinding> asBinding(Expression node) {
    return Optional.empty();
  }

  public static Optional<Expression> let(LetBinding binding) {
    return Optional.empty();
  }

  public static List<Expression> strictOperands(Expression node) {
    if (node instanceof Comparison comparison
        && comparison.operator() != Comparison.Operator.IDENTICAL) {
      return List.of(comparison.left(), comparison.right());
    }
    return node instanceof Between between ? List.of(between.value()) : List.of();
  }

  public static TranslationMap translations(
      PlannerContext context,
      Session session,
      Analysis analysis,
      Optional<TranslationMap> outer,
      Scope scope,
      Map<NodeRef<LambdaArgumentDeclaration>, Symbol> lambdas,
      List<Symbol> fields,
      SymbolAllocator symbols) {
    return new TranslationMap(outer, scope, analysis, lambdas, fields, session, context);
  }

  public static Expression optimize(
      PlannerContext context, Session session, SymbolAllocator symbols, Expression expression) {
    return optimizer(context).process(expression, session, Map.of()).orElse(expression);
  }

  public static List<TypeSignatureProvider> argumentTypes(List<Type> types) {
    return TypeSignatureProvider.fromTypes(types);
  }

  public static boolean canCoerce(PlannerContext context, Type from, Type to) {
    return new TypeCoercion(context.getTypeManager()::getType).canCoerce(from, to);
  }

  public static Optional<BinaryComparison> asComparison(Expression node) {
    if (!(node instanceof Comparison comparison)) {
      return Optional.empty();
    }
    Comparison.Operator operator = comparison.operator();
    Expression left = comparison.left();
    Expression right = comparison.right();
    return switch (operator) {
      case NOT_EQUAL -> Optional.empty();
      case GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          asComparison(new Comparison(operator.flip(), right, left));
      case EQUAL, IDENTICAL, LESS_THAN, LESS_THAN_OR_EQUAL ->
          Optional.of(new BinaryComparison(OperatorType.valueOf(operator.name()), left, right));
    };
  }

  public static Expression comparison(PlannerContext context, BinaryComparison comparison) {
    return new Comparison(
        Comparison.Operator.valueOf(comparison.operator().name()),
        comparison.left(),
        comparison.right());
  }

  public static Optional<Expression> expandShorthand(PlannerContext context, Expression node) {
    if (node instanceof Between between) {
      return Optional.of(
          IrUtils.and(
              new Comparison(
                  Comparison.Operator.GREATER_THAN_OR_EQUAL, between.value(), between.min()),
              new Comparison(
                  Comparison.Operator.LESS_THAN_OR_EQUAL, between.value(), between.max())));
    }
    return node instanceof Comparison comparison
            && comparison.operator() == Comparison.Operator.NOT_EQUAL
        ? Optional.of(
            IrExpressions.not(
                context.getMetadata(),
                new Comparison(Comparison.Operator.EQUAL, comparison.left(), comparison.right())))
        : Optional.empty();
  }
}
