package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Conditions.predicate;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import dev.icebergudf.cli.translate.sql.Sql;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps Trino's order of evaluation where it shows. Trino evaluates a function's arguments from the
 * left, and stops at the first null or error. Spark evaluates a divisor first, and a guard may test
 * any argument first, so {@code (a + b) / c} would be null, and no overflow, for a null {@code c}.
 */
final class EvaluationOrder {
  /** What does not evaluate its operands from the left up to the first null. */
  private static final Set<String> UNORDERED =
      Set.of(
          "/",
          "div",
          "%",
          "try_divide",
          "IF",
          "CASE",
          "AND",
          "OR",
          "coalesce",
          "array",
          "named_struct",
          "->");

  private EvaluationOrder() {}

  /** A strict function's result, behind a test of its first operands if it needs one. */
  static Sql keep(Sql result, List<Sql> operands) {
    List<Sql> involved =
        operands.stream().filter(each -> canFail(each) || each.nullable()).toList();
    if (involved.size() < 2
        || involved.stream().noneMatch(EvaluationOrder::canFail)
        || involved.stream().noneMatch(Sql::nullable)
        || isInOrder(result, involved)) {
      return result;
    }
    List<Sql> tests =
        involved.subList(0, involved.size() - 1).stream()
            .map(each -> predicate(each, "IS NULL"))
            .toList();
    return ifElse(or(tests), NULL, result);
  }

  private static boolean canFail(Sql operand) {
    return operand.has(Sql.Trait.FALLIBLE) && operand.operandsOf("->").isEmpty();
  }

  private static boolean isInOrder(Sql result, List<Sql> involved) {
    return firstUses(result, involved)
        .filter(order -> Comparators.isInOrder(order, Integer::compare))
        .isPresent();
  }

  /** The positions of the operands as Spark first evaluates each, if that is known. */
  private static Optional<List<Integer>> firstUses(Sql sql, List<Sql> involved) {
    int position = Iterables.indexOf(involved, each -> each.layout().equals(sql.layout()));
    if (position >= 0 || !(sql.form() instanceof Sql.Operation operation)) {
      return Optional.of(position >= 0 ? List.of(position) : List.of());
    }
    Set<Integer> order = new LinkedHashSet<>();
    for (Sql operand : operation.operands()) {
      Optional<List<Integer>> uses = firstUses(operand, involved);
      if (uses.isEmpty()) {
        return uses;
      }
      order.addAll(uses.get());
    }
    return order.size() > 1 && UNORDERED.contains(operation.operator())
        ? Optional.empty()
        : Optional.of(List.copyOf(order));
  }
}
