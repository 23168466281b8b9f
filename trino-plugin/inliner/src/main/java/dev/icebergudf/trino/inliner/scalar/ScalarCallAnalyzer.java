package dev.icebergudf.trino.inliner.scalar;

import static io.trino.spi.StandardErrorCode.FUNCTION_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.TOO_MANY_ARGUMENTS;
import static io.trino.spi.function.FunctionKind.SCALAR;
import static io.trino.sql.analyzer.ExpressionTreeUtils.extractLocation;
import static io.trino.sql.analyzer.SemanticExceptions.semanticException;
import static io.trino.type.UnknownType.UNKNOWN;
import static java.util.stream.Collectors.toSet;

import dev.icebergudf.trino.inliner.body.BodyFrame;
import dev.icebergudf.trino.inliner.body.Literals;
import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.contract.Callee;
import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.inliner.contract.Pick;
import dev.icebergudf.trino.inliner.internals.Caller;
import dev.icebergudf.trino.inliner.internals.ExpressionAnalyzerAccess;
import dev.icebergudf.trino.inliner.internals.ExpressionContext;
import dev.icebergudf.trino.inliner.ir.CallCoercions;
import dev.icebergudf.trino.inliner.ir.PickedFunction;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.metadata.CatalogFunctionMetadata;
import io.trino.metadata.FunctionResolver;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.ExpressionAnalyzer;
import io.trino.sql.tree.DereferenceExpression;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.LambdaExpression;
import io.trino.sql.tree.NullLiteral;
import io.trino.sql.tree.QualifiedName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Analyzes one call in an expression, in Trino's place, if it is a call of a catalog function. */
public final class ScalarCallAnalyzer implements CalleeLookup.Search {
  /** Trino's limit for any call. */
  private static final int MAX_ARGUMENTS = 127;

  private final ExpressionAnalyzerAccess analyzer;
  private final ExpressionContext context;
  private final Caller caller;
  private final FunctionCall call;
  private final List<Expression> arguments;

  /** How many functions on the path were tried. An earlier one might have taken another literal. */
  private int picks;

  public ScalarCallAnalyzer(
      ExpressionAnalyzerAccess analyzer, FunctionCall call, ExpressionContext context) {
    this.analyzer = analyzer;
    this.context = context;
    this.caller = analyzer.caller();
    this.call = call;
    this.arguments = TrinoRelease.arguments(call);
  }

  /** The call's type, or null if the call is for Trino to analyze. */
  public @Nullable Type analyze() {
    if (!isPlain()) {
      return null;
    }
    // In a body, each call must take its place in the chain and spend from the budget.
    KnownCalls.Resolved known =
        BodyFrame.current() == null
            ? KnownCalls.find(caller.session(), call.getName(), this::shape)
            : null;
    if (known != null) {
      coerceUnknowns(known.coercions());
      known.callees().forEach(this::addCallee);
      return analyzer.setResolvedCall(call, known.function());
    }
    try {
      Pick pick = CalleeLookup.find(caller, call.getName(), this);
      return pick == null ? null : analyzer.setResolvedCall(call, resolve(pick));
    } catch (TrinoException e) {
      throw e.getLocation().isPresent()
          ? e
          : new TrinoException(e::getErrorCode, extractLocation(call), e.getMessage(), e);
    }
  }

  @Override
  public CalleeLookup.Other other(CatalogSchemaFunctionName name, boolean last) {
    Collection<CatalogFunctionMetadata> functions =
        caller.metadata().getFunctions(caller.session(), name);
    if (functions.isEmpty()) {
      return CalleeLookup.Other.NOTHING;
    }
    return last || takesArguments(name, functions)
        ? CalleeLookup.Other.MATCH
        : CalleeLookup.Other.MISFIT;
  }

  @Override
  public Pick pick(Callee function) {
    Literals literals = new Literals(analyzer.markers());
    picks++;
    List<Type> types = types();
    return function.pick(
        SCALAR,
        TrinoRelease.argumentNames(call),
        types,
        arguments.stream().map(literals::valueOf).toList());
  }

  private boolean takesArguments(
      CatalogSchemaFunctionName name, Collection<CatalogFunctionMetadata> functions) {
    Set<String> names =
        TrinoRelease.argumentNames(call).stream().flatMap(Optional::stream).collect(toSet());
    if (!names.isEmpty()) {
      return functions.stream()
          .anyMatch(function -> TrinoRelease.hasParameters(function.functionMetadata(), names));
    }
    CatalogSchemaName schema = TrinoRelease.schemaOf(name);
    QualifiedName full =
        QualifiedName.of(
            schema.getCatalogName(), schema.getSchemaName(), call.getName().getSuffix());
    FunctionResolver resolver = caller.plannerContext().getFunctionResolver();
    var types = TrinoRelease.argumentTypes(types());
    try {
      resolver.resolveFunction(caller.session(), full, types, caller.accessControl());
      return true;
    } catch (TrinoException e) {
      return !e.getErrorCode().equals(FUNCTION_NOT_FOUND.toErrorCode());
    }
  }

  private ResolvedFunction resolve(Pick pick) {
    if (arguments.size() > MAX_ARGUMENTS) {
      throw semanticException(
          TOO_MANY_ARGUMENTS, call, "Too many arguments for function call %s()", call.getName());
    }
    Callee callee = pick.callee();
    CallCoercions coercions = CallCoercions.of(pick);
    List<Type> types = coerceUnknowns(coercions);
    Expansion expansion = BodyFrame.expansionOf(callee);
    return SharedBodyAnalyzer.analyze(caller, callee, expansion)
        .map(body -> withSharedBody(body, pick, coercions, types, expansion))
        .orElseGet(() -> withQuery(callee, coercions, types, expansion));
  }

  private ResolvedFunction withSharedBody(
      SharedBody body, Pick pick, CallCoercions coercions, List<Type> types, Expansion expansion) {
    expansion.checkFits(body.work());
    if (!isInSharedBody()) {
      expansion.spendNodes(body.size());
    }
    body.callees().forEach(this::addCallee);
    body.warnings().forEach(caller.warnings()::add);
    boolean warns = !body.warnings().isEmpty() || pick.callee().deprecation().isPresent();
    PickedFunction picked =
        new PickedFunction(body.function(), coercions, ShortcutPolicy.of(pick.callee()));
    ResolvedFunction function = TrinoRelease.copy(body.function(), picked, types);
    if (BodyFrame.current() == null && pick.isByTypes() && picks == 1 && !warns) {
      KnownCalls.add(
          caller.session(),
          call.getName(),
          shape(),
          new KnownCalls.Resolved(function, coercions, body.callees()));
    }
    return function;
  }

  private ResolvedFunction withQuery(
      Callee callee, CallCoercions coercions, List<Type> types, Expansion expansion) {
    callee.checkInlinable();
    if (isInSharedBody()) {
      return TrinoRelease.copy(
          CalleeLookup.resolved(caller, callee, SCALAR), SharedBodyAnalyzer.NEEDS_QUERY, types);
    }
    ResolvedFunction function =
        new QueryScalarAnalyzer(analyzer, call, context, expansion).analyze(callee, coercions);
    return TrinoRelease.copy(function, function.functionId(), types);
  }

  private boolean isInSharedBody() {
    BodyFrame frame = BodyFrame.of(caller.session());
    return frame != null && frame.isShared();
  }

  /**
   * The arguments' types, once a NULL or a marker has its parameter's, which DESCRIBE INPUT shows.
   */
  private List<Type> coerceUnknowns(CallCoercions coercions) {
    List<Type> types = new ArrayList<>(types());
    for (int parameter = 0; parameter < types.size(); parameter++) {
      int position = coercions.positions().get(parameter);
      if (types.get(position).equals(UNKNOWN)) {
        types.set(position, coercions.declared().get(parameter).type());
        analyzer.addCoercion(arguments.get(position), types.get(position));
      }
    }
    return types;
  }

  private void addCallee(ResolvedFunction function) {
    analyzer.addFunction(new NullLiteral(), function);
  }

  private KnownCalls.Shape shape() {
    return new KnownCalls.Shape(TrinoRelease.argumentNames(call), types());
  }

  private List<Type> types() {
    return arguments.stream().map(argument -> analyzer.analyze(argument, context)).toList();
  }

  /** The other forms are those of aggregates, windows, row patterns and functions with lambdas. */
  private boolean isPlain() {
    return !call.isDistinct()
        && call.getWindow().isEmpty()
        && call.getFilter().isEmpty()
        && call.getOrderBy().isEmpty()
        && call.getProcessingMode().isEmpty()
        && arguments.stream()
            .noneMatch(
                each ->
                    each instanceof LambdaExpression
                        || DereferenceExpression.isQualifiedAllFieldsReference(each))
        && !(context.isInRowPattern() && ExpressionAnalyzer.isPatternRecognitionFunction(call));
  }
}
