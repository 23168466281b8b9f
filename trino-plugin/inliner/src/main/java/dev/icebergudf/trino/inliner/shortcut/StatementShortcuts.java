package dev.icebergudf.trino.inliner.shortcut;

import com.google.common.collect.MapMaker;
import dev.icebergudf.trino.inliner.ir.InlinedBody;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.Operands;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.DynamicFilters;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Logical;
import io.trino.sql.planner.SortExpressionExtractor;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.JoinNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The shortcuts of one statement. A statement that has no call of ours has none. */
public final class StatementShortcuts {
  private static final Map<Analysis, StatementShortcuts> BY_STATEMENT =
      new MapMaker().weakKeys().makeMap();

  /** Such as {@code a < 5}, {@code a = b} or {@code NOT a IS NULL}. */
  private static final int MAX_COLUMNAR_TERM = 3;

  private final IrContext context;
  private final ShortcutPolicy policy;
  private final Outliner outliner;
  private final EarlyOutliner earlyOutliner;
  private @Nullable Set<Node> finalCalls;
  private long maxSlowCalls;

  StatementShortcuts(IrContext context, ShortcutPolicy policy) {
    this.context = context;
    this.policy = policy;
    this.outliner = new Outliner(context, policy);
    this.earlyOutliner = new EarlyOutliner(context, outliner);
  }

  /** Any function catalog can run the memos of all, so the first policy holds. */
  public static StatementShortcuts of(Analysis analysis, IrContext context, ShortcutPolicy policy) {
    return BY_STATEMENT.computeIfAbsent(analysis, key -> new StatementShortcuts(context, policy));
  }

  /** Works out what the tasks of an optimized plan are to run in place of its expressions. */
  public static void afterOptimizer(Analysis analysis, PlanNode plan) {
    StatementShortcuts shortcuts = BY_STATEMENT.remove(analysis);
    if (shortcuts != null) {
      shortcuts.prepare(plan);
    }
  }

  /** Notes a body that goes into the plan, by the number of its slow calls. */
  public void addBody(long slowCalls) {
    maxSlowCalls = Math.max(maxSlowCalls, slowCalls);
  }

  /** The call of a routine, if the optimizer has no use for this call's body. */
  public Optional<Expression> outlineEarly(
      Analysis analysis, FunctionCall site, InlinedBody body, Call call) {
    if (!earlyOutliner.suits(body, call)) {
      return Optional.empty();
    }
    if (finalCalls == null) {
      finalCalls = FinalCalls.in(analysis);
    }
    return finalCalls.contains(site) ? earlyOutliner.outline(body, call) : Optional.empty();
  }

  void prepare(PlanNode plan) {
    prepare(plan, new Memoizer(context, policy, outliner, maxSlowCalls));
  }

  private void prepare(PlanNode node, Memoizer memoizer) {
    node.getSources().forEach(source -> prepare(source, memoizer));
    if (node instanceof ProjectNode project) {
      prepareColumns(
          project.getOutputSymbols().stream().map(project.getAssignments()::get).toList(),
          memoizer);
    } else if (node instanceof FilterNode filter) {
      prepareCondition(filter.getPredicate(), DynamicFilters::isDynamicFilter, memoizer);
    } else if (node instanceof JoinNode join && join.getFilter().isPresent()) {
      Set<Symbol> build = Set.copyOf(join.getRight().getOutputSymbols());
      prepareCondition(
          join.getFilter().orElseThrow(),
          term ->
              DynamicFilters.isDynamicFilter(term)
                  || SortExpressionExtractor.extractSortExpression(build, term).isPresent(),
          memoizer);
    }
  }

  /**
   * Each column has a method already, and a routine boxes its values. So a whole column becomes one
   * only if another may share it.
   */
  private void prepareColumns(List<Expression> columns, Memoizer memoizer) {
    boolean mayShare =
        columns.stream().filter(each -> outliner.isWorthAMethod(IrContext.size(each))).count() > 1;
    for (Expression column : columns) {
      Expression memoized = memoizer.rewrite(column);
      TaskPlans.substitute(
          column,
          mayShare || policy.forcesOutline()
              ? outliner.rewrite(memoized)
              : outliner.rewriteInMethod(memoized));
    }
  }

  /**
   * Rewrites a condition, whose terms keep their order.
   *
   * @param mustShow the terms that a worker recognizes by their shape
   */
  private void prepareCondition(
      Expression condition, Predicate<Expression> mustShow, Memoizer memoizer) {
    List<Expression> original = IrUtils.extractConjuncts(condition);
    List<Expression> terms = new ArrayList<>();
    List<Expression> run = new ArrayList<>();
    for (Expression term : original) {
      if (mustShow.test(term)) {
        terms.addAll(outlineTerms(run));
        run.clear();
        terms.add(
            TrinoRelease.asComparison(term).isPresent()
                ? Operands.rewrite(term, side -> outliner.rewrite(memoizer.rewrite(side)))
                : term);
      } else {
        run.add(memoizer.rewrite(term));
      }
    }
    terms.addAll(outlineTerms(run));
    if (!terms.equals(original)) {
      TaskPlans.substitute(condition, IrUtils.and(terms));
    }
  }

  private List<Expression> outlineTerms(List<Expression> terms) {
    return terms.stream().allMatch(StatementShortcuts::isColumnar)
        ? terms
        : IrUtils.extractConjuncts(outliner.rewrite(IrUtils.and(terms)));
  }

  /** Trino tests a filter of such terms a column at a time, with a method for each. */
  private static boolean isColumnar(Expression term) {
    return term instanceof Logical logical
        ? logical.terms().stream().allMatch(StatementShortcuts::isColumnar)
        : IrContext.size(term) <= MAX_COLUMNAR_TERM;
  }
}
