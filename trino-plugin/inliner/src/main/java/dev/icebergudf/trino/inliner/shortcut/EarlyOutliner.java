package dev.icebergudf.trino.inliner.shortcut;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import dev.icebergudf.trino.inliner.ir.VariableUses;
import dev.icebergudf.trino.inliner.ir.VolatileShield;
import io.trino.spi.function.CatalogSchemaFunctionName;
import io.trino.spi.type.Type;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.planner.Symbol;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a routine of a large body before the optimizer runs, for the {@link FinalCalls}. The
 * optimizer would gain nothing from their bodies, and takes longer over a hundred of them than
 * workers take over many thousands of rows. The body is optimized once, on its own.
 *
 * <pre>
 * sum(tier(a + 1, b))   =&gt;   sum(r(a + 1, b)), where r is the body of tier
 * </pre>
 */
final class EarlyOutliner {
  /**
   * A body as a routine.
   *
   * @param call passes those of the body's parameters that it reads
   * @param sure the parameters that each row reads
   */
  private record Outline(Call call, Set<Symbol> sure) {}

  private final IrContext context;
  private final Outliner outliner;
  private final IdentityHashMap<InlinedBody, Optional<Outline>> outlines = new IdentityHashMap<>();

  EarlyOutliner(IrContext context, Outliner outliner) {
    this.context = context;
    this.outliner = outliner;
  }

  /**
   * Leaves out what the optimizer can use anywhere: a condition, the fields of a row, and the
   * pattern of a slow call, which may turn out to be a constant.
   */
  boolean suits(InlinedBody body, Call call) {
    return outliner.isWorthAMethod(body.size())
        && body.slowCalls() == 0
        && !call.type().equals(BOOLEAN)
        && isPlain(call.type())
        && body.parameters().stream().allMatch(parameter -> isPlain(parameter.type()));
  }

  /** Empty if an argument is a constant to fold, or must wait until the body needs it. */
  Optional<Expression> outline(InlinedBody body, Call call) {
    if (call.arguments().stream()
        .anyMatch(each -> Parts.variables(each).isEmpty() || VolatileShield.isVolatile(each))) {
      return Optional.empty();
    }
    return outlines
        .computeIfAbsent(body, unused -> compile(body, call.function().signature().getName()))
        .flatMap(outline -> pass(outline, body.parameters(), call.arguments()));
  }

  private Optional<Expression> pass(
      Outline outline, List<Symbol> parameters, List<Expression> arguments) {
    List<Expression> passed = new ArrayList<>();
    for (Expression variable : outline.call().arguments()) {
      Symbol parameter = Symbol.from(variable);
      Expression argument = arguments.get(parameters.indexOf(parameter));
      if (!outline.sure().contains(parameter) && !Hoisting.isHarmless(context, argument)) {
        return Optional.empty();
      }
      passed.add(argument);
    }
    return Optional.of(new Call(outline.call().function(), passed));
  }

  private Optional<Outline> compile(InlinedBody body, CatalogSchemaFunctionName name) {
    List<Symbol> parameters = body.parameters();
    Expression expanded =
        new ScalarExpander(context)
            .call(body, Lists.transform(parameters, Symbol::toSymbolReference));
    if (VolatileShield.isVolatile(expanded)) {
      return Optional.empty();
    }
    Expression result = context.optimize(expanded);
    if (IrUtils.preOrder(result).anyMatch(EarlyOutliner::compilesPattern)) {
      return Optional.empty();
    }
    Set<Symbol> sure =
        parameters.stream()
            .filter(each -> new VariableUses(each.toSymbolReference()).always(result, true))
            .collect(toSet());
    return new RoutineExtractor(context, name)
        .extractInOrder(outliner.rewriteInMethod(result), parameters)
        .map(call -> new Outline(call, sure));
  }

  /** True of the pattern of a LIKE that is not a constant yet. */
  private static boolean compilesPattern(Expression node) {
    return node instanceof Call && !RoutineExtractor.canPass(node.type());
  }

  private static boolean isPlain(Type type) {
    return type.getTypeParameters().isEmpty();
  }
}
