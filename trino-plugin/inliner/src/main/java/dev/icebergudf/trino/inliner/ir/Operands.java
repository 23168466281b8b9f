package dev.icebergudf.trino.inliner.ir;

import com.google.common.collect.Iterables;
import io.trino.sql.ir.Case;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.ExpressionRewriter;
import io.trino.sql.ir.ExpressionTreeRewriter;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Logical;
import io.trino.sql.ir.WhenClause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes an expression apart by one level, so that a binding can go around less than all of it. */
public final class Operands {
  private Operands() {}

  /** The same expression, with each of its direct parts rewritten. */
  public static Expression rewrite(Expression whole, UnaryOperator<Expression> change) {
    return ExpressionTreeRewriter.rewriteWith(
        new ExpressionRewriter<Void>() {
          @Override
          @SuppressWarnings("ReferenceEquality")
          protected @Nullable Expression rewriteExpression(
              Expression node, Void unused, ExpressionTreeRewriter<Void> tree) {
            return node == whole ? null : change.apply(node);
          }
        },
        whole);
  }

  /** Whether just one part is wanted, and that one is evaluated at most once. */
  static boolean isInOne(Expression whole, Predicate<Expression> wanted) {
    List<? extends Expression> parts = whole.children().stream().filter(wanted).toList();
    return parts.size() == 1 && !(parts.getFirst() instanceof Lambda);
  }

  /**
   * An equal expression in which the wanted terms of an AND or an OR, or the clauses of a CASE from
   * the first wanted test on, are one part. The others then stay in the optimizer's sight.
   */
  public static Expression group(
      IrContext context, Expression whole, Predicate<Expression> wanted) {
    return switch (whole) {
      case Logical logical -> group(context, logical, wanted);
      case Case choice -> group(choice, wanted);
      default -> whole;
    };
  }

  private static Expression group(
      IrContext context, Logical logical, Predicate<Expression> wanted) {
    List<Expression> before = new ArrayList<>();
    List<Expression> together = new ArrayList<>();
    List<Expression> after = new ArrayList<>();
    List<Expression> terms = logical.terms();
    int last = terms.size() - 1 - Iterables.indexOf(terms.reversed(), wanted::test);
    for (int i = 0; i < terms.size(); i++) {
      Expression term = terms.get(i);
      if (wanted.test(term)) {
        together.add(term);
      } else if (i > last) {
        after.add(term);
      } else {
        // A term may go earlier only if it cannot fail, since those before it may guard it.
        (together.isEmpty() || !context.mayFail(term) ? before : together).add(term);
      }
    }
    if (together.size() < 2 || together.size() == terms.size()) {
      return logical;
    }
    before.add(new Logical(logical.operator(), together));
    before.addAll(after);
    return new Logical(logical.operator(), before);
  }

  private static Expression group(Case choice, Predicate<Expression> wanted) {
    List<WhenClause> clauses = choice.whenClauses();
    int first = Iterables.indexOf(clauses, clause -> wanted.test(clause.getOperand()));
    return first < 1
        ? choice
        : new Case(
            clauses.subList(0, first),
            new Case(clauses.subList(first, clauses.size()), choice.defaultValue()));
  }
}
