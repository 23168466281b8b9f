package dev.icebergudf.trino.inliner.shortcut;

import static io.trino.spi.function.FunctionKind.SCALAR;

import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.Routines;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import dev.icebergudf.trino.inliner.shim.LetBinding;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.airlift.slice.Slice;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionNullability;
import io.trino.spi.type.Type;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.ExpressionRewriter;
import io.trino.sql.ir.ExpressionTreeRewriter;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Reference;
import io.trino.sql.ir.Row;
import io.trino.sql.planner.DeterminismEvaluator;
import io.trino.sql.planner.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Moves an expression into a routine, whose parameters are the variables that it reads. Expressions
 * that differ only in their variables get the same routine, so the JIT compiles it once.
 *
 * <pre>
 * IF(a &lt; b, a * 2, b)   =&gt;   r(a, b), where r(p0, p1) is IF(p0 &lt; p1, p0 * 2, p1)
 * </pre>
 */
final class RoutineExtractor {
  /** Trino passes up to three slots for each argument, and a method may have 255. */
  private static final int MAX_PARAMETERS = 64;

  /** Trino builds a wider row in helper methods, which cannot read a routine's variables. */
  private static final int MAX_ROW_FIELDS = 64;

  /** A worker compiles a routine within its caller's compilation, and overflows some 50 deep. */
  private static final int MAX_DEPTH = 20;

  private final IrContext context;
  private final CatalogSchemaFunctionName name;
  private final Map<Routine, ResolvedFunction> functions = new HashMap<>();
  private final Map<FunctionId, Integer> depths = new HashMap<>();

  private record Routine(List<Symbol> parameters, Expression result) {}

  /** Takes the name by which a plan is to show the routines. */
  RoutineExtractor(IrContext context, CatalogSchemaFunctionName name) {
    this.context = context;
    this.name = name;
  }

  RoutineExtractor(IrContext context, ShortcutPolicy policy) {
    this(context, new CatalogSchemaFunctionName(policy.catalog(), "system", "$outlined"));
  }

  /** A routine's class sees only the server's classes, and a plugin's type may have its own. */
  static boolean canPass(Type type) {
    if (type.getBaseName().equals("function")) {
      return false;
    }
    Class<?> values = type.getJavaType();
    return values.isPrimitive()
        || values == Slice.class
        || values.getPackageName().startsWith("io.trino.spi.");
  }

  static boolean canExtract(Expression body) {
    if (!canPass(body.type())) {
      return false;
    }
    Set<Symbol> variables = Parts.variables(body);
    return !variables.isEmpty()
        && variables.size() <= MAX_PARAMETERS
        && variables.stream().allMatch(variable -> canPass(variable.type()))
        && IrUtils.preOrder(body)
            .noneMatch(node -> node instanceof Row row && row.items().size() > MAX_ROW_FIELDS);
  }

  /**
   * The call that stands for a body, if a routine can hold it.
   *
   * @param values what to pass for some of its variables. Any other is passed as it is.
   */
  Optional<Call> extract(Expression body, Map<Reference, Expression> values) {
    return extract(body, values, new Renamer());
  }

  /** As {@link #extract}, for a routine that takes the variables that it reads in a given order. */
  Optional<Call> extractInOrder(Expression body, List<Symbol> variables) {
    Renamer renamer = new Renamer();
    variables.stream()
        .filter(Parts.variables(body)::contains)
        .forEach(variable -> renamer.parameter(variable.toSymbolReference()));
    return extract(body, Map.of(), renamer);
  }

  private Optional<Call> extract(
      Expression body, Map<Reference, Expression> values, Renamer renamer) {
    if (depthOf(body) >= MAX_DEPTH || !canExtract(body)) {
      return Optional.empty();
    }
    Expression result = ExpressionTreeRewriter.rewriteWith(renamer, body, Map.of());
    Routine routine = new Routine(List.copyOf(renamer.parameters.values()), result);
    return Optional.of(
        new Call(
            functions.computeIfAbsent(routine, this::register),
            renamer.parameters.keySet().stream()
                .map(variable -> values.getOrDefault(variable, variable))
                .toList()));
  }

  /** How deep the routines that were made here nest in an expression. */
  private int depthOf(Expression body) {
    return IrUtils.preOrder(body)
        .mapToInt(
            node ->
                node instanceof Call call
                    ? depths.getOrDefault(call.function().functionId(), 0)
                    : 0)
        .max()
        .orElse(0);
  }

  private ResolvedFunction register(Routine routine) {
    List<Type> types = routine.parameters().stream().map(Symbol::type).toList();
    FunctionId id = Routines.register(context, routine.parameters(), routine.result());
    depths.put(id, depthOf(routine.result()) + 1);
    ResolvedFunction function =
        TrinoRelease.resolvedFunction(
            context.planner().getMetadata(),
            context.session(),
            new BoundSignature(name, routine.result().type(), types),
            id,
            SCALAR,
            new FunctionNullability(true, Collections.nCopies(types.size(), true)));
    return TrinoRelease.copy(function, id, DeterminismEvaluator.isDeterministic(routine.result()));
  }

  /** Names each variable by its position. The context has those that are bound in the body. */
  private static final class Renamer extends ExpressionRewriter<Map<String, Symbol>> {
    final Map<Reference, Symbol> parameters = new LinkedHashMap<>();
    private int locals;

    Symbol parameter(Reference variable) {
      return parameters.computeIfAbsent(
          variable, unused -> TrinoRelease.routineVariable(parameters.size(), variable.type()));
    }

    @Override
    public Expression rewriteReference(
        Reference node,
        Map<String, Symbol> scope,
        ExpressionTreeRewriter<Map<String, Symbol>> tree) {
      Symbol local = scope.get(node.name());
      return (local == null ? parameter(node) : local).toSymbolReference();
    }

    @Override
    public Expression rewriteLambda(
        Lambda node, Map<String, Symbol> scope, ExpressionTreeRewriter<Map<String, Symbol>> tree) {
      Map<String, Symbol> inner = new HashMap<>(scope);
      List<Symbol> renamed = new ArrayList<>();
      for (Symbol variable : node.arguments()) {
        renamed.add(local(variable));
        inner.put(variable.name(), renamed.getLast());
      }
      return new Lambda(renamed, tree.rewrite(node.body(), inner));
    }

    @Override
    protected @Nullable Expression rewriteExpression(
        Expression node,
        Map<String, Symbol> scope,
        ExpressionTreeRewriter<Map<String, Symbol>> tree) {
      return TrinoRelease.asBinding(node)
          .flatMap(
              let -> {
                Symbol renamed = local(let.variable());
                Map<String, Symbol> inner = new HashMap<>(scope);
                inner.put(let.variable().name(), renamed);
                return TrinoRelease.let(
                    new LetBinding(
                        renamed,
                        tree.rewrite(let.value(), scope),
                        tree.rewrite(let.body(), inner)));
              })
          .orElse(null);
    }

    private Symbol local(Symbol variable) {
      return new Symbol(variable.type(), "$local_" + locals++);
    }
  }
}
