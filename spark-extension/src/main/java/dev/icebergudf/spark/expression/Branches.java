package dev.icebergudf.spark.expression;

import com.google.common.collect.Lists;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.LineShim;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.DivModLike;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetJsonObject;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Pmod;
import org.apache.spark.sql.catalyst.expressions.RegExpExtractBase;
import org.apache.spark.sql.catalyst.expressions.RegExpReplace;
import org.apache.spark.sql.catalyst.expressions.Sha2;
import org.apache.spark.sql.catalyst.expressions.StringRegexExpression;
import org.apache.spark.sql.catalyst.expressions.StringReplace;
import org.apache.spark.sql.catalyst.expressions.StringSplit;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.TypeOf;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;
import org.apache.spark.sql.types.DataTypes;

/** The conditions under which a part of an expression is evaluated. */
public final class Branches {
  private static final List<Class<?>> READS_TEXT_FIRST =
      List.of(
          GetJsonObject.class,
          RegExpExtractBase.class,
          RegExpReplace.class,
          Sha2.class,
          StringRegexExpression.class,
          StringReplace.class,
          StringSplit.class,
          Substring.class);

  private Branches() {}

  /** Whether {@link #conditionsForNext} gives any for a node. */
  public static boolean isConditional(Expression node) {
    return node instanceof Coalesce
        || node instanceof And
        || node instanceof Or
        || node instanceof If
        || node instanceof CaseWhen;
  }

  /** What must hold of a node's earlier children for Spark to evaluate the next one. */
  public static List<Expression> conditionsForNext(Expression node, List<Expression> earlier) {
    if (node instanceof Coalesce) {
      return earlier.stream().<Expression>map(IsNull::new).toList();
    }
    if (node instanceof And || node instanceof Or) {
      return earlier.stream()
          .<Expression>map(left -> new Not(is(left, node instanceof Or)))
          .toList();
    }
    List<Expression> conditions = new ArrayList<>();
    if (node instanceof If || node instanceof CaseWhen) {
      // Their children alternate between a test and its value, and may end in a default.
      for (int i = 0; i < earlier.size(); i += 2) {
        Expression passed = is(earlier.get(i), true);
        conditions.add(i == earlier.size() - 1 ? passed : new Not(passed));
      }
    }
    return conditions;
  }

  /**
   * Whether evaluating an expression is sure to evaluate a part of it. False where that is not
   * known.
   */
  public static boolean alwaysEvaluates(Expression node, Expression part) {
    if (node instanceof BoundScalar call
        && call.variables().stream().noneMatch(variable -> part.exists(variable::equals))
        && alwaysEvaluates(call.body(), part)) {
      return true;
    }
    return node.equals(part)
        || alwaysEvaluated(node).stream().anyMatch(child -> alwaysEvaluates(child, part));
  }

  private static List<Expression> alwaysEvaluated(Expression node) {
    if (node instanceof ConditionalExpression conditional) {
      return Scala.list(conditional.alwaysEvaluatedInputs());
    }
    // Most operators skip their right side if the left is null, and a division works the other way.
    if (node instanceof DivModLike || node instanceof Pmod) {
      return List.of(node.children().last());
    }
    if (node instanceof BinaryOperator
        || READS_TEXT_FIRST.stream().anyMatch(kind -> kind.isInstance(node))) {
      return List.of(node.children().head());
    }
    boolean takesAll =
        node instanceof Concat
            || (node instanceof UnaryExpression
                && !(node instanceof TryEval || node instanceof TypeOf));
    return takesAll ? Scala.list(node.children()) : List.of();
  }

  private static Expression is(Expression test, boolean value) {
    return new EqualNullSafe(test, new Literal(value, DataTypes.BooleanType));
  }

  /** Those conditions that can be evaluated again over some columns. */
  public static List<Expression> repeatable(List<Expression> conditions, AttributeSet columns) {
    return conditions.stream()
        .filter(each -> each.deterministic() && each.references().subsetOf(columns))
        .filter(each -> !Trees.contains(each, ArgumentVariable.class))
        .toList();
  }

  /**
   * The value where conditions that are never null all hold, and elsewhere null. Each gets an IF of
   * its own: Spark computes what an AND repeats in advance, even where that fails.
   */
  public static Expression inTurn(List<Expression> conditions, Expression value) {
    Expression guarded = value;
    for (Expression condition : Lists.reverse(conditions)) {
      guarded = new If(condition, guarded, new Literal(null, value.dataType()));
    }
    return guarded;
  }

  public static Expression noneIsNull(List<Expression> values) {
    return values.stream()
        .<Expression>map(IsNotNull::new)
        .reduce(And::new)
        .orElse(Literal.TrueLiteral());
  }

  /** The value where a condition that is never null holds, and elsewhere null. */
  public static Expression onlyIf(Expression condition, Expression value) {
    if (condition.equals(Literal.TrueLiteral())) {
      return value;
    }
    Literal nothing = new Literal(null, value.dataType());
    // Spark pushes no IF down to a table, but reduces this form to a conjunction in a filter.
    return value.dataType().equals(DataTypes.BooleanType)
        ? new Or(new And(condition, value), new And(new Not(condition), nothing))
        : new If(condition, value, nothing);
  }

  /** A body that gives null for a null input, whatever it would have given or thrown. */
  public static Expression nullOnNull(List<Expression> inputs, Expression body) {
    boolean doesSoAlready =
        inputs.size() == 1 && inputs.get(0) instanceof Attribute && passesNullThrough(body);
    return doesSoAlready ? body : onlyIf(noneIsNull(inputs), body);
  }

  private static boolean passesNullThrough(Expression node) {
    List<Expression> operands =
        Scala.list(node.children()).stream().filter(child -> !child.foldable()).toList();
    return node instanceof Attribute
        || (LineShim.isNullIntolerant(node)
            && !operands.isEmpty()
            && operands.stream().allMatch(Branches::passesNullThrough));
  }
}
