package dev.icebergudf.spark.shortcut;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.icebergudf.engine.run.Memo;
import dev.icebergudf.engine.run.Shortcut;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.Branches;
import dev.icebergudf.spark.expression.Costs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.objects.InvokeLike;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Memoizes the costly bodies in one operator. An argument that the body is sure to evaluate is a
 * key, since its values may repeat where those of its columns do not. Any other stays where it is,
 * and its columns are the keys.
 *
 * <pre>
 * regexp_extract(trim(a), ...)  =&gt;  bind x = trim(a) in memoized(x) { regexp_extract(x, ...) }
 * </pre>
 */
final class Memoizer {
  /** The memos of one operator share this, in each task. */
  private static final long MAX_BYTES = 4 * Memo.MAX_BYTES;

  private final boolean isForced = Shortcut.MEMOIZE.isForced();

  /** How often the operator has each part that takes time, in its canonical form. */
  private final Multiset<Expression> parts = HashMultiset.create();

  private int depth;

  private Memoizer() {}

  static SparkPlan rewrite(SparkPlan operator) {
    Memoizer memoizer = new Memoizer();
    if (!memoizer.isForced && !operator.expressions().exists(each -> each.exists(Costs::isSlow))) {
      return operator;
    }
    Scala.list(operator.expressions()).forEach(each -> countParts(each, memoizer.parts));
    SparkPlan memoized = operator.mapExpressions(each -> memoizer.inTerms(each));
    long memos =
        Scala.list(memoized.expressions()).stream()
            .mapToLong(each -> Trees.count(each, Memoized.class::isInstance))
            .sum();
    if (memos * Memo.MAX_BYTES <= MAX_BYTES) {
      return memoized;
    }
    return memoized.mapExpressions(
        each ->
            Trees.transformUp(
                each,
                node -> node instanceof Memoized memo ? memo.within(MAX_BYTES / memos) : node));
  }

  /** A filter takes its terms one by one, and reads no column for those after one that fails. */
  private Expression inTerms(Expression node) {
    return node instanceof And ? node.mapChildren(this::inTerms) : rewrite(node, Set.of());
  }

  /** Takes the bound arguments that may not have been evaluated where the node stands. */
  private Expression rewrite(Expression node, Set<Expression> lazy) {
    if (node instanceof BoundScalar call) {
      Set<Expression> inBody = Sets.union(lazy, call.lazyVariables());
      return call.with(
          call.arguments().stream().map(argument -> rewrite(argument, lazy)).toList(),
          rewrite(call.body(), inBody));
    }
    Optional<Expression> memoized =
        Bodies.owner(node).filter(any -> mayMemoize(node)).flatMap(f -> memoize(node, f, lazy));
    if (memoized.isPresent()) {
      return memoized.get();
    }
    if (node instanceof If guard) {
      Set<Expression> untested = Sets.difference(lazy, testedForNull(guard.predicate()));
      return node.withNewChildren(
          Scala.seq(
              List.of(
                  rewrite(guard.predicate(), lazy),
                  rewrite(guard.trueValue(), untested),
                  rewrite(guard.falseValue(), lazy))));
    }
    return node.mapChildren(child -> rewrite(child, lazy));
  }

  /** What has been evaluated once the guard of a {@code return-null} function has passed. */
  private static Set<Expression> testedForNull(Expression condition) {
    if (condition instanceof And and) {
      return Sets.union(testedForNull(and.left()), testedForNull(and.right()));
    }
    return condition instanceof IsNotNull test ? Set.of(test.child()) : Set.of();
  }

  private boolean mayMemoize(Expression node) {
    return Bodies.isValue(node)
        && (isForced || node.exists(Costs::isSlow))
        && node.deterministic()
        && !Trees.contains(node, UserDefinedExpression.class)
        && RowMemo.canHold(node.dataType());
  }

  private Optional<Expression> memoize(Expression node, String function, Set<Expression> lazy) {
    List<Expression> others = new ArrayList<>();
    boolean isSlow = findOthers(node, function, others);
    if (!isSlow && !isForced) {
      return Optional.empty();
    }
    Map<Expression, ArgumentVariable> variables = new LinkedHashMap<>();
    for (Expression argument : others) {
      if (Branches.alwaysEvaluates(node, argument) && RowMemo.canHold(argument.dataType())) {
        String name = depth + "." + variables.size();
        variables.putIfAbsent(argument, new ArgumentVariable(function, name, argument.dataType()));
      }
    }
    // The same text may mean something else within another binding.
    Expression body =
        Trees.replace(
            node,
            each -> variables.containsKey(each) || each instanceof BoundScalar,
            each -> variables.containsKey(each) ? variables.get(each) : each);
    List<Expression> keys = freeLeaves(body).distinct().toList();
    boolean isKeyed =
        !keys.isEmpty()
            && keys.stream().allMatch(key -> isKey(key) && RowMemo.canHold(key.dataType()))
            && keys.stream()
                .allMatch(key -> !lazy.contains(key) || Branches.alwaysEvaluates(body, key));
    if (!isKeyed || wouldRepeatWork(node, variables.keySet())) {
      return Optional.empty();
    }
    depth++;
    Expression value =
        body.mapChildren(
            child -> Trees.replace(child, others::contains, each -> rewrite(each, lazy)));
    depth--;
    Expression memoized = new Memoized(keys, value, Memo.MAX_BYTES);
    // A binding also computes once what the body repeats, but is interpreted if any part is.
    return Optional.of(
        variables.isEmpty() && BoundScalar.isInterpreted(value)
            ? memoized
            : new BoundScalar(
                function,
                List.copyOf(variables.values()),
                variables.keySet().stream().map(each -> rewrite(each, lazy)).toList(),
                memoized));
  }

  /** Collects the arguments and the calls in a body, and says whether the rest of it is slow. */
  private static boolean findOthers(Expression node, String function, List<Expression> others) {
    boolean isSlow = Costs.isSlow(node);
    for (Expression child : Scala.list(node.children())) {
      boolean isOwn =
          !(child instanceof BoundScalar)
              && Bodies.owner(child).map(function::equals).orElse(child instanceof InvokeLike);
      if (isOwn || !Bodies.isValue(child)) {
        isSlow |= findOthers(child, function, others);
      } else {
        others.add(child);
      }
    }
    return isSlow;
  }

  /** The leaves that are not constants, and that nothing within the expression binds. */
  private static Stream<Expression> freeLeaves(Expression node) {
    if (node instanceof LambdaFunction lambda) {
      return freeLeaves(lambda.function())
          .filter(leaf -> !lambda.arguments().exists(each -> isSameVariable(each, leaf)));
    }
    if (node instanceof BoundScalar call) {
      return Stream.concat(
          call.arguments().stream().flatMap(Memoizer::freeLeaves),
          freeLeaves(call.body()).filter(leaf -> !Iterables.contains(call.variables(), leaf)));
    }
    return node.children().isEmpty()
        ? Stream.of(node).filter(leaf -> !leaf.foldable())
        : Scala.list(node.children()).stream().flatMap(Memoizer::freeLeaves);
  }

  private static boolean isSameVariable(NamedExpression variable, Expression leaf) {
    return leaf instanceof NamedLambdaVariable other && other.exprId().equals(variable.exprId());
  }

  private static boolean isKey(Expression leaf) {
    return leaf instanceof Attribute
        || leaf instanceof ArgumentVariable
        || leaf instanceof NamedLambdaVariable
        || leaf instanceof PlanExpression<?>;
  }

  /**
   * Whether Spark computes once a part that a memo would hide from it. On input that never repeats,
   * the call would then be slower than its body written out.
   */
  private boolean wouldRepeatWork(Expression node, Set<Expression> arguments) {
    Multiset<Expression> inside = HashMultiset.create();
    countParts(node, inside);
    Multiset<Expression> visible = HashMultiset.create();
    arguments.forEach(argument -> countParts(argument, visible));
    int copies = Math.max(1, parts.count(node.canonicalized()));
    boolean isInterpreted = BoundScalar.isInterpreted(node);
    return inside.entrySet().stream()
        .filter(part -> !visible.contains(part.getElement()))
        .anyMatch(
            part ->
                parts.count(part.getElement()) > copies * (isInterpreted ? 1 : part.getCount()));
  }

  private static void countParts(Expression node, Multiset<Expression> counts) {
    if (node.exists(Costs::isSlow)) {
      counts.add(node.canonicalized());
      Scala.list(node.children()).forEach(child -> countParts(child, counts));
    }
  }
}
