package dev.icebergudf.trino.inliner.shim;

import static io.trino.operator.scalar.TryFunction.TRY_FUNCTION_NAME;
import static io.trino.sql.planner.ExpressionSymbolInliner.inlineSymbols;

import io.trino.Session;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.OperatorType;
import io.trino.spi.type.Type;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.analyzer.TypeDescriptorProvider;
import io.trino.sql.ir.ComparisonOperator;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrExpressions;
import io.trino.sql.ir.Let;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.LambdaArgumentDeclaration;
import io.trino.sql.tree.NodeRef;
import io.trino.type.TypeCoercion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What changed in Trino 482: named arguments, calls of methods, and a smaller IR with a Let. */
public abstract class ChangedIn482 extends ChangedIn481 {
  /** The analyzer's field that has the order of each call's arguments. */
  public static final Optional<String> ARGUMENT_ORDER_FIELD = Optional.of("argumentBindings");

  /** The analyzer's method that tries {@code a.f()} as a call of a method, before any function. */
  public static final Optional<String> METHOD_CALL_RESOLVER =
      Optional.of("tryResolveAsInstanceMethod");

  /** The built-in function that TRY becomes. */
  public static final String TRY_FUNCTION = TRY_FUNCTION_NAME;

  /** The values of a call's arguments, in the order in which they are written. */
  public static List<io.trino.sql.tree.Expression> arguments(FunctionCall call) {
    return call.argumentValues();
  }

  /** The name of each argument that has one. */
  public static List<Optional<String>> argumentNames(FunctionCall call) {
    return call.getArguments().stream()
        .map(argument -> argument.getName().map(Identifier::getValue))
        .toList();
  }

  /** Whether a function has parameters of all these names. */
  public static boolean hasParameters(FunctionMetadata function, Set<String> names) {
    return function.getSignature().getArguments().stream()
        .flatMap(argument -> argument.name().stream())
        .toList()
        .containsAll(names);
  }

  /** What a Let binds, which is how BETWEEN and NULLIF evaluate their operand once. */
  public static Optional<LetBinding> asBinding(Expression node) {
    return node instanceof Let let
        ? Optional.of(new LetBinding(let.name(), let.value(), let.body()))
        : Optional.empty();
  }

  /** The Let that a binding stands for, in the releases that have one. */
  public static Optional<Expression> let(LetBinding binding) {
    return Optional.of(new Let(binding.variable(), binding.value(), binding.body()));
  }

  /** Of a comparison that is not a call, the operands that make it null when they are. */
  public static List<Expression> strictOperands(Expression node) {
    return List.of();
  }

  /** What turns the expressions of a scope into IR, with these symbols for the scope's fields. */
  public static TranslationMap translations(
      PlannerContext context,
      Session session,
      Analysis analysis,
      Optional<TranslationMap> outer,
      Scope scope,
      Map<NodeRef<LambdaArgumentDeclaration>, Symbol> lambdas,
      List<Symbol> fields,
      SymbolAllocator symbols) {
    return new TranslationMap(outer, scope, analysis, lambdas, fields, session, context, symbols);
  }

  /** The expression with its constants folded, or the same one if there is nothing to do. */
  public static Expression optimize(
      PlannerContext context, Session session, SymbolAllocator symbols, Expression expression) {
    return optimizer(context).process(expression, session, symbols, Map.of()).orElse(expression);
  }

  /** The types of arguments, as the resolution of a function takes them. */
  public static List<TypeDescriptorProvider> argumentTypes(List<Type> types) {
    return TypeDescriptorProvider.fromTypes(types);
  }

  public static boolean canCoerce(PlannerContext context, Type from, Type to) {
    return new TypeCoercion(
            context.getTypeManager()::getType, context.isLegacyVarcharToCharCoercion())
        .canCoerce(from, to);
  }

  /** Empty for {@code <>}, which {@link #expandShorthand} takes. */
  public static Optional<BinaryComparison> asComparison(Expression node) {
    IrExpressions.Comparison comparison = IrExpressions.matchComparison(node);
    if (comparison == null || comparison.operator() == ComparisonOperator.NOT_EQUAL) {
      return Optional.empty();
    }
    OperatorType operator = OperatorType.valueOf(comparison.operator().name());
    return Optional.of(new BinaryComparison(operator, comparison.left(), comparison.right()));
  }

  public static Expression comparison(PlannerContext context, BinaryComparison comparison) {
    return IrExpressions.comparison(
        context.getMetadata(),
        ComparisonOperator.valueOf(comparison.operator().name()),
        comparison.left(),
        comparison.right());
  }

  /** BETWEEN or {@code <>} in plain comparisons, each of which has a copy of the first operand. */
  public static Optional<Expression> expandShorthand(PlannerContext context, Expression node) {
    return asBinding(node)
        .map(
            let ->
                inlineSymbols(
                    symbol ->
                        symbol.equals(let.variable()) ? let.value() : symbol.toSymbolReference(),
                    let.body()));
  }
}
